# What a user's lexicon file may hold. docs/lexicon.md explains the keys.
type: object
additionalProperties: false
properties:
  version: {enum: ["1"]}
  words: {$ref: "#/$defs/named_phrases"}
  sites: {$ref: "#/$defs/named_phrases"}
  look_alikes: {$ref: "#/$defs/phrases"}
  false_cues: {$ref: "#/$defs/phrases"}
  findings:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        parent: {$ref: "#/$defs/name"}
        terms: {$ref: "#/$defs/phrases"}
        not_in: {type: array, items: {$ref: "#/$defs/name"}}
        unless_in: {type: array, items: {$ref: "#/$defs/name"}}
        in: {$ref: "#/$defs/named_phrases"}
        denials: {$ref: "#/$defs/phrases"}
        denied_in: {$ref: "#/$defs/named_phrases"}
  cues:
    type: object
    propertyNames: {enum: [definite, likely, may_represent, unlikely, denial, request, history, hypothesis]}
    additionalProperties:
      type: object
      propertyNames: {enum: [before, after, either, link, adjacent, between]}
      additionalProperties: {$ref: "#/$defs/phrases"}
$defs:
  name: {type: string, pattern: "^[a-z][a-z0-9_]*$"}
  phrases: {type: array, items: {type: string, minLength: 1, maxLength: 500}}
  named_phrases:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/phrases"}

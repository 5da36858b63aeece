# The shape of the config's `certainty` block. Defaults and meanings are in config.yaml.
$schema: https://json-schema.org/draft/2020-12/schema

$defs:
  count: &count {type: integer, minimum: 1}
  amount: &amount {type: integer, minimum: 0, maximum: 1000000}
  path_or_none: &path_or_none {type: [string, "null"], format: path}
  schedule: &schedule
    type: object
    additionalProperties: false
    properties:
      epochs: *count
      learning_rates: {type: array, minItems: 1, uniqueItems: true, items: {type: number, exclusiveMinimum: 0}}
      batch_size: *count
      freeze_embeddings: {type: boolean}

type: object
additionalProperties: false
properties:
  language: {type: string, pattern: "^[a-z_]+$"}
  annotations: {type: array, uniqueItems: true, items: {type: string, format: path}}
  adjudications: *path_or_none
  starter_sentences: *amount
  reports: *path_or_none
  weak_sentences: *amount
  tasks: *count
  seed: {type: integer, minimum: 0, maximum: 1000000000}
  encoder: {type: string, format: model}
  context: {enum: [sentence, report]}
  extractor: *schedule
  classifier: *schedule
  compute:
    type: object
    additionalProperties: false
    properties:
      device: {enum: [auto, cpu, cuda]}
      threads: *count

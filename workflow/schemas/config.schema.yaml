# The shape of the config. Defaults and meanings are in config.yaml.
# Beyond JSON Schema: `format: path` must exist, and `format: model` is a folder or a Hugging Face name.
$schema: https://json-schema.org/draft/2020-12/schema

$defs:
  name: &name {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"}
  count: &count {type: integer, minimum: 1}
  counts: &counts {type: array, minItems: 1, items: *count}
  share: &share {type: number, minimum: 0, maximum: 1}
  below_one: &below_one {type: number, minimum: 0, exclusiveMaximum: 1}
  level: &level {type: number, minimum: 0.5, exclusiveMaximum: 1}
  positive: &positive {type: number, exclusiveMinimum: 0}
  amount: &amount {type: number, minimum: 0}
  flag: &flag {type: boolean}
  size: &size {type: integer, minimum: 32, maximum: 1024}
  text_or_none: &text_or_none {type: [string, "null"]}
  path_or_none: &path_or_none {type: [string, "null"], format: path}
  set: &set {type: array, minItems: 1, uniqueItems: true}
  block: &block {type: object, additionalProperties: false}

  # Chosen by `kind`. The other data sets are in dataset.schema.yaml.
  simulated:
    <<: *block
    properties:
      kind: {const: simulated}
      patients: {type: integer, minimum: 10, default: 3000}
      seed: {type: integer, minimum: 0, default: 0}
      miss_rate: {<<: *share, default: 0.2}
  dilated:
    <<: *block
    properties:
      kind: {const: dilated}
      size: *size
      stem: *count
      widths: {type: array, minItems: 1, items: {type: integer, minimum: 4}}
      blocks: *counts
      spatial_dropout: *below_one
      noise: *amount
      dropout: *below_one
  densenet:
    <<: *block
    properties:
      kind: {const: densenet}
      size: *size
      stem: *count
      growth: *count
      blocks: *counts
      weights: {type: [string, "null"], format: model}
  frozen:
    <<: *block
    properties:
      kind: {const: frozen}
      size: *size
      weights: {type: string, format: model}
      layers: *counts

<<: *block
properties:
  study: *name
  dataset: {type: object}
  findings: {<<: *set, items: {type: string}}
  architectures: {<<: *set, items: {type: string, pattern: "^\\w+$"}}
  methods: {<<: *set, items: {enum: [baseline, modifier, mask, smoothing, asymmetric, three_way, complement]}}
  mu: {<<: *set, minItems: 0, items: *share}
  seeds: {<<: *set, items: {type: integer, minimum: 0}}
  hedges: {<<: *set, items: {enum: [ignore, positive, negative, soft]}}
  trained_study: *text_or_none
  labels:
    <<: *block
    properties:
      language: {type: string}
      engine: {type: string}
      lexicon: *path_or_none
      implied_denials: *flag
      corrections: *path_or_none
  cohort:
    <<: *block
    properties:
      split: {enum: [patient, official]}
      split_seed: {type: integer, minimum: 0}
      folds: {type: integer, enum: [1, 3, 4, 5, 6, 7, 8, 9, 10]}
      max_faults: *share
      identical_images: {enum: [error, exclude]}
  images:
    <<: *block
    properties:
      shards: *count
      sizes: {type: array, items: *size}
  networks: {type: object, additionalProperties: {type: object}}
  training:
    <<: *block
    properties:
      epochs: *count
      batch_size: {type: integer, minimum: 2}
      learning_rate: *positive
      augmentation:
        <<: *block
        properties: {probability: *share, degrees: *amount, shift: *share, zoom: {<<: *share, maximum: 0.9}}
  heads:
    <<: *block
    properties: {epochs: *count, batch_size: *count, learning_rate: *positive, components: *count}
  loss:
    <<: *block
    properties:
      modifier:
        <<: *block
        properties: {sigma: *amount, fixed_mu: {type: object, additionalProperties: *share}}
      smoothing: {<<: *block, properties: {smoothing: *share}}
      asymmetric: {<<: *block, properties: {focusing: {type: number, minimum: 1}, margin: *share}}
  evaluation:
    <<: *block
    properties:
      draws: {type: integer, minimum: 100, maximum: 20000}
      confidence: *level
      sensitivity: *level
      beside: {type: array, items: {type: string}}
  compute:
    <<: *block
    properties:
      device: {enum: [auto, cpu, cuda]}
      threads: *count
      bf16: *flag
      compile: *flag
      cuda_graphs: *flag
      side_by_side: {type: integer, minimum: 1, maximum: 32}  # torch has 32 streams for a GPU
      jobs_per_gpu: *count
      scratch: *text_or_none
      max_hours: *positive
      gpu_partition: *text_or_none
  privacy: {<<: *block, properties: {group: *text_or_none}}
  certainty: {type: object}  # certainty.schema.yaml

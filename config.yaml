# Every setting and its default. Put what you change in a file of your own, and pass that with --configfile.
# The defaults are the paper's protocol. The `demo` block reduces them for the simulated data set alone.

study: demo  # results go under results/<study>/; any data set but the simulated one needs another name
dataset:
  kind: simulated  # simulated, openi, mimic or table; docs/datasets.md has the keys of each
findings: [consolidation, pneumothorax, pulmonary_edema]

architectures: [dilated, densenet201]  # names from `networks`
methods: [baseline, modifier]  # also mask, smoothing, asymmetric, three_way; the baseline is always trained
mu: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]  # the modifier's sweep
seeds: [0]
hedges: [ignore]  # how the loss takes hedged findings: ignore, positive, negative, soft
trained_study: null  # a finished study's name or folder: score its runs on this data set, and train nothing

demo:  # laid over this file, and under yours, when the data set is simulated
  architectures: [dilated_slim, densenet_slim]
  methods: [baseline, modifier, mask, three_way]
  images: {shards: 2, sizes: [64]}
  training: {epochs: 3, batch_size: 32, learning_rate: 0.01}
  compute: {device: cpu, threads: 1}

labels:
  language: en  # en or ja
  engine: rules  # rules, negspacy, or the folder of a trained certainty model
  lexicon: null  # a YAML file of your own findings, synonyms and cues
  implied_denials: false  # read "lungs are clear" and "no acute process" as denials
  corrections: null  # a table saved from the review page; it overrides the labels

cohort:
  split: patient  # patient: 70/10/20 by patient; official: the publisher's
  split_seed: 0  # the only setting that moves a patient to another split
  folds: 1  # 3 to 10 for cross-validation
  max_faults: 0.01  # the share of reports, or of images, that may be unreadable or not join
  identical_images: error  # one image in two splits: error, or exclude all its copies

images:
  shards: 32  # jobs that decode the images
  sizes: [128, 224]  # packed in one decoding, together with any other size that an architecture needs

networks:  # a key left out takes its value from the first network of the same kind
  dilated:
    kind: dilated
    size: 128  # pixels
    stem: 32  # channels of the first convolution
    widths: [64, 128, 256, 512]  # channels of each stage
    blocks: [2, 2, 2, 2]  # dilated bottleneck blocks in each stage
    spatial_dropout: 0.2
    noise: 0.05  # standard deviation of the Gaussian noise layer
    dropout: 0.5
  densenet201:
    kind: densenet
    size: 224
    stem: 64
    growth: 32  # channels that each layer adds
    blocks: [6, 12, 48, 32]  # layers in each dense block
    weights: null  # from scratch, as in the paper; or timm/densenet201.tv_in1k, or a folder like it
  frozen:
    kind: frozen
    size: 224
    weights: facebook/dinov2-base  # a vision transformer on Hugging Face, or its folder
    layers: [6, 8, 10, 12]  # whose outputs are the features
  dilated_slim: {kind: dilated, size: 64, stem: 16, widths: [32, 64], blocks: [1, 1], dropout: 0.1}
  densenet_slim: {kind: densenet, size: 64, stem: 16, growth: 12, blocks: [2, 2]}

training:  # with Adam; the epoch with the best mean AUC on validation is kept
  epochs: 20
  batch_size: 64
  learning_rate: 0.0001
  augmentation:
    probability: 0.8
    degrees: 10  # rotation, either way
    shift: 0.1  # as a share of the side
    zoom: 0.05  # scale from 0.95 to 1.05

heads:  # in place of `training`, for the linear heads of a frozen network
  epochs: 10
  batch_size: 256
  learning_rate: 0.05
  components: 512  # principal components of the features that a head sees

loss:
  modifier:
    sigma: 0.05
    fixed_mu: {}  # findings that keep a µ of their own through the sweep, such as {pneumothorax: 0.7}
  smoothing:
    smoothing: 0.1  # targets become 0.05 and 0.95
  asymmetric:
    focusing: 4  # the power that damps easy zeros
    margin: 0.05  # zeros scored below this cost nothing

evaluation:
  draws: 2000  # of the bootstrap
  confidence: 0.95  # of intervals, and of the rule-out threshold
  sensitivity: 0.95  # that the rule-out threshold must keep
  beside: []  # finished simulated studies with other miss rates, to show in this one's report

compute:  # nothing here outdates a finished run
  device: auto  # auto: a GPU on a cluster, and elsewhere if there is one; cpu; cuda
  threads: 4  # of a job that decodes, labels or trains
  bf16: true  # where the hardware has it
  compile: false  # torch.compile, with a DenseNet's blocks fused; on a CPU it needs a C++ compiler
  cuda_graphs: false  # has not yet run on a GPU
  side_by_side: 1  # runs of a sweep that one job trains together; they fill a GPU only with cuda_graphs
  jobs_per_gpu: 1  # on a workstation
  scratch: null  # a node-local folder, such as $TMPDIR, to copy the store to before training
  max_hours: 24  # the longest time to ask of Slurm; training resumes in the next attempt
  gpu_partition: null  # Slurm's partition for the jobs that need a GPU

privacy:
  group: null  # a Unix group that may open private/

certainty:  # the targets `certainty` and `preannotate`: see docs/certainty.md
  language: en  # en or ja
  annotations: []  # files or folders: JSON Lines, brat, a Label Studio export, or MedTxt XML
  adjudications: null  # the table of tied terms, filled in
  starter_sentences: 16000  # model-written; beside annotations they only train the classifier; 0 for none
  reports: null  # unlabelled reports, for the next two keys; by default those of the data set
  weak_sentences: 0  # of those reports, labelled by the rules, to train the classifier on as well
  tasks: 500  # reports that `preannotate` exports
  seed: 0
  encoder: sentence-transformers/all-MiniLM-L6-v2  # a Hugging Face name, or a folder
  context: sentence  # what the classifier reads: sentence, or report as in the paper
  # Each learning rate trains the first epoch; the best on validation goes on, and its best epoch is kept.
  extractor: {epochs: 1, learning_rates: [3.0e-4], batch_size: 32, freeze_embeddings: true}
  classifier: {epochs: 2, learning_rates: [1.5e-4, 3.0e-4], batch_size: 32, freeze_embeddings: true}
  compute: {device: auto, threads: 4}  # for this branch, in place of those under `compute`

# Every method on Open-i without a GPU: linear heads on frozen features. The archives are downloaded, unless
# you name a folder:  --config "dataset={path: FOLDER}"
study: openi-frozen
dataset: {kind: openi}
findings: [consolidation, pneumothorax, pulmonary_edema, pleural_effusion, lung_opacity]
architectures: [frozen]
methods: [baseline, modifier, mask, smoothing, asymmetric, three_way]
seeds: [0, 1, 2]
cohort: {folds: 5}
images: {shards: 4}

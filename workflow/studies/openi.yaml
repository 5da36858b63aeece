# The paper's protocol on Open-i. The publisher's archives are downloaded, unless you name a folder:
#   --config "dataset={path: FOLDER}"
study: openi
dataset: {kind: openi}
findings: [consolidation, pneumothorax, pulmonary_edema, pleural_effusion, lung_opacity]
images: {shards: 4}

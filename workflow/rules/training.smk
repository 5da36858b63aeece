# A run's folder is never an output, since Snakemake deletes outputs before it reruns a job.


rule train:
    input:
        unpack(lambda wildcards: study.pixels(wildcards.architecture)),
        unpack(lambda wildcards: study.trained_records([study.run(wildcards)])),
        cohort=rules.cohort.output.cohort,
        labels=rules.cohort.output.labels,
    output:
        predictions=study.predictions("{architecture}/{method}/{replicate}"),
    log:
        study.log("train/{architecture}/{method}/{replicate}"),
    conda:
        ENVIRONMENT
    threads: config["compute"]["threads"]
    resources:
        **needs.network(study, workflow, training=True),
    params:
        **job(
            "train.network",
            lambda wildcards: study.training([study.run(wildcards)]),
            code=lambda wildcards: study.training_code(wildcards.architecture),
            how=config["compute"],
        ),
    shell:
        COMMAND


rule features:
    input:
        unpack(lambda wildcards: study.pixels(wildcards.architecture)),
        manifest=rules.dataset.output.manifest,
        packed=rules.cohort.input.packed,
    output:
        precision=study.private / "features/{architecture}/precision.txt",
        features=[study.features("{architecture}", shard) for shard in study.shards],
    log:
        study.log("features/{architecture}"),
    conda:
        ENVIRONMENT
    threads: config["compute"]["threads"]
    resources:
        **needs.network(study, workflow, training=False),
    params:
        **job(
            "features.extract",
            lambda wildcards: config["networks"][wildcards.architecture],
            code=["training/backbone.py", "training/inference.py"],
            how=config["compute"],
        ),
    shell:
        COMMAND


rule train_heads:
    input:
        unpack(lambda wildcards: study.weights(wildcards.architecture)),
        unpack(
            lambda wildcards: study.trained_records(
                study.runs_of(wildcards.architecture)
            )
        ),
        shards=rules.features.output.features,
        precision=rules.features.output.precision,
        cohort=rules.cohort.output.cohort,
        labels=rules.cohort.output.labels,
    output:
        predictions=study.predictions("{architecture}"),
    log:
        study.log("train_heads/{architecture}"),
    conda:
        ENVIRONMENT
    threads: config["compute"]["threads"]
    resources:
        **needs.by_rows("cohort", kb=80, seconds=0.05),
    params:
        **job(
            "heads.train",
            lambda wildcards: study.training(study.runs_of(wildcards.architecture)),
            code=lambda wildcards: study.training_code(wildcards.architecture),
        ),
    shell:
        COMMAND

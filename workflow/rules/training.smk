# A run's folder is never an output, since Snakemake deletes outputs before it reruns a job.


rule train:
    input:
        unpack(lambda wildcards: study.pixels(wildcards.architecture)),
        unpack(lambda wildcards: study.trained_records(study.runs_in(wildcards))),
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
        **needs.network(study, workflow, trained=lambda w: len(study.runs_in(w))),
    params:
        **job(
            "train.networks",
            lambda wildcards: study.training(study.runs_in(wildcards)),
            code=lambda wildcards: study.training_code(wildcards.architecture),
            how=config["compute"],
        ),
    shell:
        COMMAND


# With `compute.side_by_side`, one job has all the methods and µ of a replicate. It trains those that are new.
use rule train as train_sweep with:
    output:
        predictions=study.predictions("{architecture}/{replicate}"),
    log:
        study.log("train/{architecture}/{replicate}"),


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
        **needs.network(study, workflow, trained=lambda _: 0),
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

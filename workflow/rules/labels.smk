rule label:
    input:
        **study.labeller_files,
        reports=rules.dataset.output.reports,
        gold=rules.dataset.output.gold,
    output:
        labels=study.private / "labels.parquet",
        mentions=study.private / "mentions.parquet",
        excluded=study.private / "unlabelled.parquet",
    log:
        study.log("label"),
    conda:
        ENVIRONMENT
    threads: config["compute"]["threads"]
    resources:
        **needs.by_rows("reports", kb=20, seconds=0.02),
    params:
        **job("labels.label", study.labeller, code=study.labeller_code),
    shell:
        COMMAND


rule evaluate_labels:
    input:
        labels=rules.label.output.labels,
        gold=rules.dataset.output.gold,
    output:
        agreement=study.table("labeller"),
        disagreements=study.private / "disagreements.csv",
    log:
        study.log("evaluate_labels"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job("review.evaluate", study.description, code=["review/*.py"]),
    shell:
        COMMAND


rule review:
    input:
        **study.corrections,
        reports=rules.dataset.output.reports,
        labels=rules.label.output.labels,
        mentions=rules.label.output.mentions,
    output:
        page=study.private / "review.html",
    log:
        study.log("review"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job("review.page", code=["review/**/*"]),
    shell:
        COMMAND

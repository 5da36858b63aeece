rule cohort:
    input:
        **study.corrections,
        **study.trained_cohort,
        manifest=rules.dataset.output.manifest,
        published=rules.dataset.output.labels,
        labels=rules.label.output.labels,
        excluded=[rules.dataset.output.excluded, rules.label.output.excluded],
        packed=[study.shard_index(shard) for shard in study.shards],
    output:
        cohort=study.cohort_table,
        labels=study.cohort_labels,
        exclusions=study.table("exclusions"),
        counts=study.table("cohort"),
    log:
        study.log("cohort"),
    conda:
        ENVIRONMENT
    resources:
        **needs.by_rows("manifest", kb=8, seconds=0.002),
    params:
        **job("cohort.build", study.cohort, code=["cohort/*", "tables/grades.py"]),
    shell:
        COMMAND

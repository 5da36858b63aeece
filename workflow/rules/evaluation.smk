SCORED = {
    "cohort": rules.cohort.output.cohort,
    "labels": rules.cohort.output.labels,
    "predictions": study.all_predictions,
}


rule score:
    input:
        **SCORED,
        gold=rules.dataset.output.gold,
        truth=rules.dataset.output.truth,
    output:
        auc=study.table("auc"),
        summary=study.table("summary"),
        comparisons=study.table("comparisons"),
        breakdown=study.table("breakdown"),
        learning_curves=study.table("learning_curves"),
    log:
        study.log("score"),
    conda:
        ENVIRONMENT
    resources:
        **needs.by_rows("cohort", kb=len(study.runs), seconds=0.001 * len(study.runs)),
    params:
        **job(
            "score.tables",
            study.scoring("draws", "confidence"),
            code=["evaluation/*.py"],
        ),
    shell:
        COMMAND


rule rule_out:
    input:
        **SCORED,
    output:
        rule_out=study.table("rule_out"),
        reliability=study.table("reliability"),
        exams=study.private / "rule_out.parquet",
    log:
        study.log("rule_out"),
    conda:
        ENVIRONMENT
    resources:
        **needs.by_rows("cohort", kb=len(study.runs), seconds=0.001 * len(study.runs)),
    params:
        **job(
            "rule_out.thresholds",
            study.scoring("sensitivity", "confidence"),
            code=["evaluation/*.py"],
        ),
    shell:
        COMMAND

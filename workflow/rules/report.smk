TABLES = {
    **rules.score.output,
    "rule_out": rules.rule_out.output.rule_out,
    "reliability": rules.rule_out.output.reliability,
    "counts": rules.cohort.output.counts,
    "exclusions": rules.cohort.output.exclusions,
    "labeller": rules.evaluate_labels.output.agreement,
    "beside": study.breakdowns_beside,
}


rule paper_tables:
    input:
        **TABLES,
    output:
        **{
            name: report(
                [study.table(name, suffix) for suffix in ("csv", "md", "tex")],
                caption=f"../report/{name}.rst",
                category="Tables",
            )
            for name in ("table2", "table3", "ambiguity")
        },
    log:
        study.log("paper_tables"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job(
            "report.tables",
            study.description,
            code=["reporting/*.py"],
        ),
    shell:
        COMMAND


rule figures:
    input:
        **TABLES,
    output:
        **{
            name: report(
                study.figures(name),
                caption=f"../report/{name}.rst",
                category="Figures",
            )
            for name in ("methods", "auc_by_mu", "learning_curves", "calibration")
        },
    log:
        study.log("figures"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job("report.figures", study.description, code=["reporting/*.py"]),
    shell:
        COMMAND


rule report_page:
    input:
        **TABLES,
        figures=rules.figures.output,
        tables=rules.paper_tables.output,
    output:
        page=report(study.report, caption="../report/report.rst", category="Report"),
        settings=study.results / "config.json",
    log:
        study.log("report_page"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job(
            "report.page",
            {**study.description, "config": study.scientific_settings},
            code=["reporting/**/*"],
        ),
    shell:
        COMMAND


rule corrected_cases:
    input:
        **SCORED,
        reports=rules.dataset.output.reports,
        mentions=rules.label.output.mentions,
        shards=[study.shard(study.sizes[-1], shard) for shard in study.shards],
    output:
        page=study.private / "corrected_cases.html",
    log:
        study.log("corrected_cases"),
    conda:
        ENVIRONMENT
    resources:
        **needs.by_rows("cohort", kb=len(study.runs), seconds=0.002),
    params:
        **job(
            "corrected.page",
            {**study.scoring(), **study.description},
            code=["reporting/**/*", "review/highlight.*"],
        ),
    shell:
        COMMAND

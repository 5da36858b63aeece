# The model's folder is never an output, since Snakemake deletes outputs before it reruns a job.

from ruleout.study.certainty_plan import CertaintyPlan

certainty = CertaintyPlan(study)
CERTAINTY_RULES_CODE = [
    "text/**/*.py",
    f"text/languages/{certainty.settings['language']}/*",
]


rule certainty_corpus:
    input:
        unpack(certainty.corpus_inputs),
    output:
        corpus=certainty.private / "corpus.parquet",
        counts=study.table("certainty_counts"),
        agreement=study.table("certainty_agreement"),
    log:
        study.log("certainty_corpus"),
    conda:
        ENVIRONMENT
    resources:
        **needs.fixed(mem_mb=4000, minutes=30),
    params:
        **job(
            "certainty_corpus.build",
            certainty.corpus,
            code=["certainty/**/*", *CERTAINTY_RULES_CODE],
        ),
    shell:
        COMMAND


rule certainty_train:
    input:
        corpus=rules.certainty_corpus.output.corpus,
        encoder=certainty.encoder,
    output:
        record=certainty.private / "trained.json",
    log:
        study.log("certainty_train"),
    conda:
        ENVIRONMENT
    threads: certainty.compute["threads"]
    resources:
        **certainty.model_resources(workflow, minutes=240),
    params:
        **job(
            "certainty.train",
            certainty.training,
            code=["certainty/model/*.py"],
            how=certainty.compute,
        ),
    shell:
        COMMAND


rule certainty_score:
    input:
        corpus=rules.certainty_corpus.output.corpus,
        record=rules.certainty_train.output.record,
    output:
        **{
            name: study.table(f"certainty_{name}")
            for name in ("scores", "confusion", "extraction", "contexts")
        },
        disagreements=certainty.private / "disagreements.csv",
    log:
        study.log("certainty_score"),
    conda:
        ENVIRONMENT
    threads: certainty.compute["threads"]
    resources:
        **certainty.model_resources(workflow, minutes=60),
    params:
        **job(
            "certainty.score",
            {"folder": study.results},
            code=["certainty/*.py", *CERTAINTY_RULES_CODE],
            how=certainty.compute,
        ),
    shell:
        COMMAND


rule certainty:
    input:
        **rules.certainty_score.output,
        counts=rules.certainty_corpus.output.counts,
        agreement=rules.certainty_corpus.output.agreement,
        record=rules.certainty_train.output.record,
    output:
        page=study.results / "certainty.md",
    log:
        study.log("certainty"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job("certainty_report.page", {"folder": study.results}),
    shell:
        COMMAND


rule preannotate:
    input:
        **certainty.reports,
    output:
        tasks=certainty.private / "label-studio-tasks.json",
        interface=certainty.private / "label-studio-interface.xml",
    log:
        study.log("preannotate"),
    conda:
        ENVIRONMENT
    resources:
        **needs.fixed(mem_mb=6000, minutes=60),
    params:
        **job(
            "certainty_corpus.preannotate",
            {key: certainty.settings[key] for key in ("language", "tasks")},
            code=["certainty/*.py", *CERTAINTY_RULES_CODE],
        ),
    shell:
        COMMAND

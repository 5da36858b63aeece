rule download_openi:
    output:
        marker=study.downloaded_openi,
    log:
        study.log("download_openi"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job(
            "download.openi",
            {key: study.dataset.get(key) for key in ("url", "image_format")},
        ),
    shell:
        COMMAND


rule download_model:
    output:
        folder=directory(study.results / "pretrained/{model}"),
    log:
        study.log("download_model/{model}"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **job("download.model", lambda wildcards: {"name": wildcards.model}),
    shell:
        COMMAND


rule dataset:
    input:
        sources=study.dataset_sources,
    output:
        **study.dataset_tables,
    log:
        study.log("dataset"),
    conda:
        ENVIRONMENT
    resources:
        **needs.fixed(mem_mb=6000, minutes=240),
    params:
        **job(
            "dataset.read",
            {"dataset": study.dataset, "workdir": study.dataset_files},
            code=study.dataset_code,
        ),
    shell:
        COMMAND

rule pack:
    input:
        manifest=rules.dataset.output.manifest,
    output:
        index=study.shard_index("{shard}"),
        stores=[study.shard(size, "{shard}") for size in study.sizes],
    log:
        study.log("pack/{shard}"),
    conda:
        ENVIRONMENT
    threads: config["compute"]["threads"]
    resources:
        **needs.by_rows("manifest", kb=2, seconds=1 / len(study.shards)),
    params:
        **job(
            "images.pack",
            lambda wildcards: {
                "shard": int(wildcards.shard),
                "shards": len(study.shards),
                "sizes": study.sizes,
            },
            code=["images/**/*", "screening.py", "view_names.py"],
        ),
    shell:
        COMMAND

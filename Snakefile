# From reports and images to the tables and figures of a study. Settings are in config.yaml.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/labels.smk"
include: "workflow/rules/images.smk"
include: "workflow/rules/cohort.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/certainty.smk"


report: "workflow/report/workflow.rst"


rule all:
    default_target: True
    input:
        study.report,
        rules.corrected_cases.output,
        rules.review.output,

# `snakemake --profile slurm`. Rules ask for their own memory, time and GPU; docs/cluster.md has the rest.
executor: slurm
jobs: 50
cores: 1000
local-cores: 2
retries: 3  # each with twice the memory and time; training goes on from its checkpoint
rerun-incomplete: true
keep-going: true
latency-wait: 60
slurm-status-command: squeue  # works without accounting
slurm-init-seconds-before-status-checks: 10

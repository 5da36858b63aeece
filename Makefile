PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo install test test-slurm lint bench miss-rates

demo: $(INSTALLED)
	$(BIN)/snakemake --cores $(CORES) --quiet rules
	@echo "Open results/demo/report.html"

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/pytest

test-slurm: $(INSTALLED)
	tests/slurm/with-cluster $(BIN)/pytest -m slurm tests/slurm

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

bench: $(INSTALLED) .venv-medspacy/.installed
	$(BIN)/python -m benchmarks

# The last of the three studies shows all of them in its report.
miss-rates: $(INSTALLED)
	for rate in 0.1 0.5; do \
		$(BIN)/ruleout study --quiet rules --configfile workflow/studies/miss-rates.yaml \
			--config study=miss-rate-$$rate "dataset={miss_rate: $$rate}" "evaluation={beside: []}" || exit; \
	done
	$(BIN)/ruleout study --quiet rules --configfile workflow/studies/miss-rates.yaml

$(INSTALLED): pyproject.toml envs/requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint envs/requirements.txt --editable ".[dev]"
	touch $@

# medspaCy needs an older spaCy and NumPy than ruleout does.
.venv-medspacy/.installed:
	$(PYTHON) -m venv .venv-medspacy
	.venv-medspacy/bin/pip install --quiet medspacy "numpy<2"
	touch $@

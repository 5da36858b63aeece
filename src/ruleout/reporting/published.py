"""The values that Karargyris et al. (ISBI 2019) published for MIMIC-CXR, to stand beside a study's own."""

FINDINGS = ("consolidation", "pneumothorax", "pulmonary_edema")

# For each finding, the affirmed value and then the negated one.
TABLE_2 = {
    "train": (12088, 57920, 2443, 107750, 15517, 32967),
    "validation": (1677, 8278, 397, 15474, 2226, 4576),
    "test": (3413, 16461, 709, 30711, 4449, 9317),
}
TABLE_3 = {
    ("dilated", "baseline"): (0.83, 0.82, 0.81, 0.69, 0.87, 0.80),
    ("dilated", "modifier, µ = 0.8"): (0.82, 0.83, 0.81, 0.80, 0.87, 0.87),
    ("densenet201", "baseline"): (0.83, 0.83, 0.81, 0.72, 0.87, 0.81),
    ("densenet201", "modifier, µ = 0.9"): (0.83, 0.84, 0.82, 0.80, 0.88, 0.87),
}
PERCENT_AMBIGUOUS = dict(zip(FINDINGS, (50, 23, 66), strict=True))

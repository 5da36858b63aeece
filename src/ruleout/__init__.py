"""Label radiology reports, and train classifiers that treat "not mentioned" as ambiguous."""

__version__ = "0.1.0"

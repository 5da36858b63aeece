"""Scoring runs, comparing methods, and choosing rule-out thresholds."""

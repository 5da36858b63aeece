"""Checking labels: against a gold table, or by eye on a page that records corrections."""

SAMPLE_SIZE = 2000  # reports on a review page

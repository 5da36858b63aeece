from pathlib import Path

import pandas as pd
import pytest

from ruleout.text.labeller import Labeller


@pytest.fixture(scope="session")
def labeller():
    return Labeller()


@pytest.fixture(scope="session")
def run(labeller):
    """Labels texts, whose ids count from 0."""

    def run(*texts, using=labeller, **options):
        return using.label(pd.DataFrame({"report_id": range(len(texts)), "text": texts}), **options)

    return run


@pytest.fixture(scope="session")
def read(run):
    """The class of each finding that one text mentions."""

    def read(text, **options):
        labelling = run(text, **options)
        assert labelling.excluded.empty
        return labelling.labels.set_index("finding")["certainty"].dropna().to_dict()

    return read


@pytest.fixture(scope="session")
def wording():
    """Each text of wording.txt, with the classes expected of it."""
    lines = Path(__file__).with_name("wording.txt").read_text().splitlines()[1:]
    cases = (line.rsplit(" | ", 1) for line in lines)
    return {
        text.replace("\\n", "\n"): dict(pair.split("=") for pair in pairs.split()) for text, pairs in cases
    }

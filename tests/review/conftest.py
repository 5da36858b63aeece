import pandas as pd
import pytest

from ruleout.tables.schemas import LABELS
from ruleout.vocabulary import STATE_OF


@pytest.fixture
def labels_of():
    """LABELS from rows of report id, finding, and a certainty or None."""

    def build(*rows, conflicts=()):
        table = pd.DataFrame(rows, columns=["report_id", "finding", "certainty"])
        table["state"] = [STATE_OF.get(certainty, "no_mention") for certainty in table["certainty"]]
        return LABELS.conform(
            table.assign(conflict=table["report_id"].isin(conflicts), implied=False)
        ).to_pandas()

    return build

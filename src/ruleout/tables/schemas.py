"""The tables that stages meet in. Ids are strings; closed values come from `ruleout.vocabulary`."""

import pyarrow as pa

from ruleout.tables.schema import Schema

TEXT, INTEGER, NUMBER, FLAG = pa.string(), pa.int64(), pa.float64(), pa.bool_()

REPORTS = Schema("reports", {"report_id": TEXT, "text": TEXT})

# One row for each image. A study has one report, and `report_id` names both.
MANIFEST = Schema(
    "manifest",
    {
        "image_id": TEXT,
        "report_id": TEXT,
        "patient_id": TEXT,
        "path": TEXT,  # absolute
        "view": TEXT,  # "unknown" leaves the view to the pixels
        "sex": TEXT,  # "female", "male" or null
        "age": NUMBER,  # years
        "official_split": TEXT,  # the publisher's, if there is one
    },
)

# What a stage left out. `reason` is a fixed phrase, which is counted in shareable tables; `id` and `detail`
# stay private. A fault (unreadable, does not join) counts against the allowed share; a lateral view does not.
EXCLUDED = Schema("excluded", {"kind": TEXT, "id": TEXT, "reason": TEXT, "fault": FLAG, "detail": TEXT})

# Also the shape of gold tables, published labels and corrections.
LABELS = Schema(
    "labels",
    {
        "report_id": TEXT,
        "finding": TEXT,
        "state": TEXT,
        "certainty": TEXT,
        "conflict": FLAG,  # the report's mentions disagree
        "implied": FLAG,  # denied only by a general statement, such as "lungs are clear"
    },
)

MENTIONS = Schema(
    "mentions",
    {
        "report_id": TEXT,
        "finding": TEXT,
        "section": TEXT,
        "start": INTEGER,
        "end": INTEGER,
        "text": TEXT,
        "certainty": TEXT,
        "cue": TEXT,
        "cue_start": INTEGER,
        "cue_end": INTEGER,
        "side": TEXT,
        "change": TEXT,
        "implied": FLAG,
    },
)

# One row for each image of a shard. `row` is its place in the shard's array, and null if it was not packed.
PACKED = Schema(
    "packed",
    {
        "image_id": TEXT,
        "row": INTEGER,
        "view": TEXT,  # the manifest's, else the header's, else the pixels'; "unknown" if unsure
        "pixel_hash": TEXT,
        "reason": TEXT,  # why it was not packed, as in EXCLUDED
        "fault": FLAG,
        "detail": TEXT,
    },
)

# What the simulated patients really have, whatever their reports say.
TRUTH = Schema("truth", {"report_id": TEXT, "finding": TEXT, "present": FLAG})

# One row for each image of the study and each fold. `shard` and `row` are its place in the store.
COHORT = Schema(
    "cohort",
    {
        **{
            name: MANIFEST.columns[name]
            for name in ("image_id", "report_id", "patient_id", "view", "sex", "age")
        },
        "shard": INTEGER,
        "row": INTEGER,
        "pixel_hash": TEXT,
        "fold": INTEGER,
        "split": TEXT,
    },
)

# Each patient's place in [0, 1), from which the split follows. Rows are only ever added.
POSITIONS = Schema("positions", {"patient_id": TEXT, "position": NUMBER})

# A run's outputs for A and for "no A", on its validation and test images.
PREDICTIONS = Schema(
    "predictions",
    {"run": TEXT, "split": TEXT, "image_id": TEXT, "finding": TEXT, "score": NUMBER, "score_negated": NUMBER},
)

# What `ruleout predict` would say of each test image.
DECISIONS = Schema(
    "decisions",
    {
        "run": TEXT,
        "image_id": TEXT,
        "finding": TEXT,
        "score": NUMBER,
        "probability": NUMBER,
        "ruled_out": FLAG,
    },
)

# What the certainty models learn from: one row for each report, with its marked terms.
_TERM = pa.struct({"start": INTEGER, "end": INTEGER, "type": TEXT, "certainty": TEXT})
CERTAINTY_CORPUS = Schema(
    "certainty corpus",
    {"report_id": TEXT, "text": TEXT, "terms": pa.list_(_TERM), "source": TEXT, "split": TEXT},
)

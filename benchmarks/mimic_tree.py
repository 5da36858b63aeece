"""Write a tree in MIMIC-CXR's layout, with simulated reports and small, distinct images.

python -m benchmarks.mimic_tree FOLDER [--reports N]
"""

import argparse
import hashlib
import textwrap
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from PIL import Image

from ruleout.datasets.simulated import phantom, radiologist
from ruleout.datasets.simulated.patients import studies_of
from ruleout.datasets.simulated.prose import write_report
from ruleout.tables.chexpert import CODE_OF, COLUMNS, FINDING_OF
from ruleout.vocabulary import STATE_OF

REPORTS, IMAGES, PATIENTS = 227_835, 377_110, 65_379
SIDE = 32
_DISTINCT_STUDIES = 3_000  # drawing and dictating each one anew would take ten minutes
_DRAWN_STUDIES = 100
_GOLD_REPORTS = 687


def write_tree(folder: Path, reports: int = REPORTS) -> None:
    """One root with both projects' files. Patients and images are in MIMIC's proportion to the reports."""
    random = Random(0)
    studies = list(
        islice((s for patient in count() for s in studies_of(patient, 0)), min(reports, _DISTINCT_STUDIES))
    )
    opinions = [radiologist.read(study, miss_rate=0.2) for study in studies]
    texts = [write_report(study, opinion) for study, opinion in zip(studies, opinions, strict=True)]
    codes = [_codes(opinion) for opinion in opinions]
    pictures = [(_shrunk(phantom.frontal(s)), _shrunk(phantom.lateral(s))) for s in studies[:_DRAWN_STUDIES]]
    images, labels = [], []
    for number in range(reports):
        subject, study = _subject(number * PATIENTS // REPORTS), 50_000_000 + number
        ids, model = {"subject_id": subject, "study_id": study}, random.randrange(len(studies))
        home = folder / f"files/p{str(subject)[:2]}/p{subject}/s{study}"
        home.mkdir(parents=True, exist_ok=True)
        home.with_suffix(".txt").write_text(_report(texts[model], random))
        labels.append(ids | codes[model])
        for picture, view in zip(pictures[model % len(pictures)], _views(number, random), strict=False):
            dicom_id = "-".join(textwrap.wrap(hashlib.sha1(b"%d" % len(images)).hexdigest(), 8))
            _stamped(picture, len(images)).save(home / f"{dicom_id}.jpg")
            images.append({"dicom_id": dicom_id, **ids, "ViewPosition": view, "split": _split(subject)})
    _write_tables(
        folder, pd.DataFrame(images), pd.DataFrame(labels, columns=["subject_id", "study_id", *COLUMNS])
    )


def _subject(patient: int) -> int:
    return 10_000_000 + patient % 10 * 1_000_000 + patient // 10


def _split(subject: int) -> str:
    return {0: "test", 1: "validate"}.get((subject + subject // 1_000_000) % 10, "train")


def _views(number: int, random: Random) -> Iterator[str]:
    two = (number + 1) * IMAGES // REPORTS - number * IMAGES // REPORTS == 2
    for view in ("PA", random.choice(["LATERAL", "LL"])) if two else ("AP",):
        yield view if random.random() > 0.04 else ""


def _codes(opinions: dict) -> dict[str, float | None]:
    return {name: CODE_OF[STATE_OF[opinions[f]]] for name, f in FINDING_OF.items() if f in opinions}


def _report(text: str, random: Random) -> str:
    """In MIMIC's dress, and with measurements of its own, so that no two are alike."""
    measured = (
        f"FINDINGS: The cardiac silhouette spans {random.randint(100, 199) / 10} cm and the chest "
        f"{random.randint(2400, 3399) / 100} cm.\n"
    )
    wet_read = "WET READ: ___ No acute process.\n" + "_" * 78 + "\n" if random.random() < 0.08 else ""
    body = text.replace("FINDINGS:\n", "FINDINGS: ").replace("FINDINGS: ", measured)
    return textwrap.indent(f"{wet_read}{'FINAL REPORT':>44}\n{body}\n", " ")


def _shrunk(picture: np.ndarray) -> np.ndarray:
    grey = np.interp(picture, (picture.min(), picture.max()), (0, 255)).astype(np.uint8)
    return np.array(Image.fromarray(grey).resize((SIDE, SIDE)))


def _stamped(picture: np.ndarray, number: int) -> Image.Image:
    """With `number` in black and white along the bottom row, which survives JPEG."""
    stamped = picture.copy()
    stamped[-1] = 255 * np.unpackbits(np.array([number], ">u4").view(np.uint8))
    return Image.fromarray(stamped)


def _write_tables(folder: Path, images: pd.DataFrame, labels: pd.DataFrame) -> None:
    tables = {
        "mimic-cxr-2.0.0-metadata.csv.gz": images.drop(columns="split").assign(Rows=SIDE, Columns=SIDE),
        "mimic-cxr-2.0.0-split.csv.gz": images.drop(columns="ViewPosition"),
        "mimic-cxr-2.0.0-chexpert.csv.gz": labels,
        "mimic-cxr-2.1.0-test-set-labeled.csv": labels.drop(columns="subject_id").head(_GOLD_REPORTS),
    }
    for name, table in tables.items():
        packing = {"method": "gzip", "compresslevel": 1} if name.endswith(".gz") else None
        table.to_csv(folder / name, index=False, compression=packing)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reports", type=int, default=REPORTS)
    write_tree(**vars(parser.parse_args()))

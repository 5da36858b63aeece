"""The figures of docs/labeller-accuracy.md: the rules beside stock negspacy, on public data.

    python -m benchmarks.labeller_accuracy [--data ../shared/data]

A third of each set, chosen by a hash of the report's id, is held out: its errors are never to be read.
"""

import re
from argparse import ArgumentParser
from copy import deepcopy
from pathlib import Path
from zlib import crc32

import pandas as pd
from sklearn.metrics import f1_score
from tabulate import tabulate

from ruleout.text.expand import result_sentences, suggest
from ruleout.text.labeller import Labeller
from ruleout.text.reader import Reader

CT_FINDINGS = [
    *("cardiomegaly", "pericardial_effusion", "pleural_effusion", "hiatal_hernia", "emphysema"),
    *("atelectasis", "nodule", "consolidation", "bronchiectasis"),
]
# A term's pattern to take out of the lexicon, and a word that `ruleout expand` should then suggest.
REMOVED = [
    ("atelectasis", "atelectatic [change]", "atelectatic"),
    ("emphysema", "emphysematous [change]", "emphysematous"),
    ("bronchiectasis", "bronchiectatic [change]", "bronchiectatic"),
    ("consolidation", "consolidated", "consolidated"),
    ("infiltrate", "infiltration", "infiltration"),
    ("scarring", "scar", "scar"),
    ("pneumonia", "infection", "infection"),
    ("lymphadenopathy", "adenopathy", "adenopathy"),
    ("lymphadenopathy", "lap", "lap"),
    ("hyperinflation", "hyperexpanded", "hyperexpanded"),
    ("low_lung_volumes", "hypoinflated", "hypoinflated"),
    ("degenerative_change", "spondylosis", "spondylosis"),
    ("scoliosis", "dextroscoliosis", "dextroscoliosis"),
    ("malignancy", "carcinoma", "carcinoma"),
    ("bulla", "bleb", "bleb"),
    ("pacemaker", "aicd", "aicd"),
]


def open_i(data: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = pd.read_csv(data / "openi/indiana_reports.csv").fillna("")
    text = "FINDINGS: " + table["findings"] + "\n\nIMPRESSION: " + table["impression"]
    reports = pd.DataFrame({"report_id": "CXR" + table["uid"].astype(str), "text": text})
    gold = pd.read_csv(data / "openi/gold.csv", index_col="report_id")
    return reports, gold[gold.index.isin(reports["report_id"])]


def ct_rate(data: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = pd.read_csv(data / "ctrate/train.csv").rename(columns=lambda name: name.lower().replace(" ", "_"))
    table = table.rename(columns={"accessionno": "report_id", "report_text": "text", "lung_nodule": "nodule"})
    return table[["report_id", "text"]], table.set_index("report_id")[CT_FINDINGS]


def negex_kit(data: Path) -> pd.DataFrame:
    """Spans in lower case, since the kit's capitals give the term away."""
    rows = []
    for report, term, sentence, label in pd.read_csv(data / "negex/annotations.tsv", sep="\t").to_numpy():
        pattern = r"\s+".join(map(re.escape, term.upper().split()))
        if found := re.search(pattern, sentence) or re.search(pattern, sentence, re.IGNORECASE):
            rows.append((report, sentence.lower(), *found.span(), label == "Negated"))
    return pd.DataFrame(rows, columns=["report_id", "text", "start", "end", "denied"]).set_index("report_id")


def presence(labeller: Labeller, reports: pd.DataFrame, gold: pd.DataFrame) -> pd.DataFrame:
    labels = labeller.label(reports, mentions=False).labels
    wide = labels.pivot(index="report_id", columns="finding", values="certainty").reindex_like(gold)
    return wide.isin(["definite", "likely"])


def f1_by_part(gold: pd.DataFrame | pd.Series, found: pd.DataFrame | pd.Series) -> list[float]:
    held_out = gold.index.map(lambda name: crc32(str(name).encode()) % 3 == 0).to_numpy(bool)
    return [
        f1_score(gold[part].to_numpy().ravel(), found[part].to_numpy().ravel())
        for part in (~held_out, held_out)
    ]


def accuracy_table(data: Path, lexicon: Path | None) -> str:
    labellers = [Labeller(lexicon=lexicon), Labeller(engine="negspacy")]
    rows = []
    for name, (reports, gold) in {"Open-i": open_i(data), "CT-RATE": ct_rate(data)}.items():
        scores = [f1_by_part(gold == 1, presence(labeller, reports, gold)) for labeller in labellers]
        rows.append([f"{name}, {gold.shape[1]} findings, micro-F1", *scores[0], *scores[1]])
    kit = negex_kit(data)
    scores = [f1_by_part(kit["denied"], each.certainty(kit)["certainty"] == "denial") for each in labellers]
    rows.append(["NegEx kit, F1 of denial", *scores[0], *scores[1]])
    header = ["Set", "rules, tuned on", "rules, held out", "negspacy, tuned on", "negspacy, held out"]
    return tabulate(rows, header, "github", floatfmt=".3f")


def expansion_table(data: Path) -> str:
    labeller = Labeller()
    lexicon = deepcopy(labeller.reader.data) | {"typos_of": []}
    for finding, pattern, _ in REMOVED:
        lexicon["findings"][finding]["terms"].remove(pattern)
    texts = pd.concat([open_i(data)[0], ct_rate(data)[0]])["text"]
    found = suggest(Reader(labeller.language, lexicon), result_sentences(labeller, texts))
    rows = []
    for finding, _, word in REMOVED:
        own = [suggestion for suggestion in found if suggestion.finding == finding]
        hits = ((rank, s.kind) for rank, s in enumerate(own, 1) if {word, f"{word}s"} & set(s.phrase.split()))
        rows.append([finding, word, *next(hits, ("not found", ""))])
    return tabulate(rows, ["Finding", "Removed", "Rank", "Found as"], "github")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--lexicon", type=Path, help="additions for the rules")
    arguments = parser.parse_args()
    print(accuracy_table(arguments.data, arguments.lexicon), expansion_table(arguments.data), sep="\n\n")


if __name__ == "__main__":
    main()

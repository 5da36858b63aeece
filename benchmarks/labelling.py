"""`ruleout label` beside stock negspacy and medspaCy, as whole commands on one core.

    python -m benchmarks.labelling [--reports 200000] [--peer-reports N] [--medspacy VENV/bin/python]

The peers get the lexicon's phrases. They remember nothing between reports, so they are timed on the first
--peer-reports (medspaCy on a fiftieth), and their time after start-up is scaled to the whole corpus.
"""

import json
import os
import random
import re
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.timing import Comparison, cpu_seconds, print_ratios
from ruleout.text.language import load_language
from ruleout.text.lexicon import load_lexicon
from ruleout.text.tags import term_phrases

SLOTS = {
    "finding": "effusion|pleural effusion|pneumothorax|consolidation|atelectasis|edema|opacity|nodule|"
    "mass|scarring|infiltrate|pneumonia|emphysema|fibrosis|pleural thickening|granuloma|"
    "airspace disease|bronchiectasis",
    "size": "|||small|mild|moderate|large|trace|subtle|patchy|focal|streaky|{number} mm|ill-defined|"
    "dense|chronic",
    "place": "||at the {side} base|in the {side} upper lobe|in the {side} lower lobe|at both apices|"
    "in the lingula|behind the heart|on the {side}|near the {side} hilum|"
    "over the {side} rib {number}|along the fissure",
    "side": "left|right",
    "number": "|".join(map(str, range(2, 40))),
    "item": "{size} {finding}|{size} {side} {finding}|{size} {finding} {place}",
    "hedge": "may represent|likely reflects|is consistent with|is suspicious for|could be due to|suggests",
    "change": "is unchanged|has increased|has improved|has resolved|is no longer seen|is new|persists|"
    "is not seen",
    "since": "||since the study of {number} days ago|compared with the prior film|on image {number}|"
    "as before",
    "organ": "the heart|the cardiac silhouette|the mediastinum|the aorta|the trachea|the visualized skeleton",
    "device": "endotracheal tube|nasogastric tube|{side} PICC|{side} chest tube|pacemaker lead",
    "sentence": "there is {item} {since}|no {item} or {finding} {since}|{item} {change} {since}|"
    "{item} with {item}|no {finding}, {finding}, or {item} is identified|"
    "{item} {hedge} {finding}|{item}, but no {finding}|{item} cannot be excluded|"
    "{organ} is normal {since}, with {item}|{organ} is enlarged {since}|"
    "the {device} ends {number} cm from its target {since}|possible {item}, versus {finding}",
    "stock": "no pneumothorax|the heart size is normal|the lungs are clear|"
    "no pleural effusion or pneumothorax|there is no focal consolidation|"
    "no acute cardiopulmonary process|the bones are intact|{size} {finding}|"
    "the mediastinal contours are within normal limits|{organ} is stable|no {finding}",
}
OPTIONS = {name: options.split("|") for name, options in SLOTS.items()}
SENTENCES_A_REPORT = 7
PEERS = Path(__file__).with_name("labelling_peers.py")


def fill(slot: str, rng: random.Random) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: fill(match[1], rng), rng.choice(OPTIONS[slot]))


def corpus(size: int, distinct_share: float) -> pd.DataFrame:
    """Reports in which `distinct_share` of the sentences occur nowhere else."""
    rng, seen = random.Random(0), set()

    def sentence() -> str:
        is_fresh = rng.random() < distinct_share
        while True:
            text = " ".join(fill("sentence" if is_fresh else "stock", rng).split()).replace(" ,", ",")
            if not is_fresh or text not in seen:
                seen.add(text)
                return f"{text[0].upper()}{text[1:]}."

    def report() -> str:
        *findings, impression = (sentence() for _ in range(SENTENCES_A_REPORT))
        return f"INDICATION: Cough.\n\nFINDINGS: {' '.join(findings)}\n\nIMPRESSION: {impression}"

    return pd.DataFrame({"report_id": range(size), "text": [report() for _ in range(size)]})


def write_phrases(path: Path) -> None:
    phrases = term_phrases(load_language("en"), load_lexicon())
    path.write_text(json.dumps({" ".join(words): finding for words, finding in phrases.items()}))


def timed(*command: object) -> float:
    one_core = os.environ | {"OMP_NUM_THREADS": "1"}
    return cpu_seconds(
        lambda: subprocess.run(list(map(str, command)), check=True, env=one_core, capture_output=True)
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=200_000)
    parser.add_argument("--peer-reports", type=int, default=200_000)
    parser.add_argument("--medspacy", metavar="PYTHON", help="an interpreter that has medspaCy")
    arguments = parser.parse_args()
    peers = {"negspacy": sys.executable} | ({"medspacy": arguments.medspacy} if arguments.medspacy else {})
    samples = {"negspacy": arguments.peer_reports, "medspacy": arguments.peer_reports // 50}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_phrases(folder / "phrases.json")

        def ours(reports: pd.DataFrame) -> float:
            reports.to_csv(folder / "reports.csv", index=False)
            command = Path(sys.executable).with_name("ruleout")
            return timed(command, "label", folder / "reports.csv", "-o", folder / "labels.parquet")

        def theirs(peer: str, reports: pd.DataFrame) -> float:
            reports.to_csv(folder / "reports.csv", index=False)
            return timed(
                peers[peer], PEERS, peer, *(folder / n for n in ("reports.csv", "phrases.json", "out.csv"))
            )

        one = corpus(1, 1)
        start_up = {peer: theirs(peer, one) for peer in peers}
        alone = ours(one)
        rows = [Comparison("Label one report", peer, start_up[peer], alone) for peer in peers]
        for share, wording in [(0.5, "half of the sentences distinct"), (1, "no sentence repeated")]:
            reports = corpus(arguments.reports, share)
            seconds = ours(reports)
            for peer in peers:
                sample = min(samples[peer], len(reports))
                running = (theirs(peer, reports[:sample]) - start_up[peer]) * len(reports) / sample
                name = peer if sample == len(reports) else f"{peer}, scaled from {sample:,}"
                rows.append(
                    Comparison(
                        f"Label {len(reports):,} reports, {wording}", name, start_up[peer] + running, seconds
                    )
                )
    print_ratios(rows)


if __name__ == "__main__":
    main()

"""A trained certainty model beside the rules, and its speed beside the paper's way of running it.

certainty_wording.tsv is model-written. It and japanese_terms.csv, which holds offsets into every third of the
public Japanese reports, are model-labelled.
"""

from argparse import ArgumentParser
from pathlib import Path

import pandas as pd
import torch
from sklearn.metrics import f1_score
from tabulate import tabulate

from benchmarks.labeller_accuracy import ct_rate, negex_kit, open_i
from benchmarks.timing import Comparison, cpu_seconds, print_ratios
from ruleout.certainty.engine import ModelEngine
from ruleout.certainty.model.passages import Context
from ruleout.certainty.scale import CLASSES
from ruleout.certainty.scoring import THREE_CLASSES, TOTAL, class_scores
from ruleout.certainty.weak import rule_mentions
from ruleout.text.labeller import Labeller

HERE = Path(__file__).parent


def english_scores(data: Path, labeller: Labeller) -> dict[str, float]:
    kit = negex_kit(data)
    kit["found"] = labeller.certainty(kit)["certainty"] == "denial"
    was_read = (kit.index % 2 == 0) | (kit.index % 16 == 3)  # their errors shaped the starter corpus
    scores = {
        f"NegEx kit, F1 of denial, {len(part)} terms {name}": f1_score(part["denied"], part["found"])
        for name, part in {"held out": kit[~was_read], "tuned on": kit[was_read]}.items()
    }
    cases = pd.read_csv(HERE / "certainty_wording.tsv", sep="\t")
    cases = cases.assign(text=cases["text"].str.replace("\\n", "\n"), report_id=cases.index.astype(str))
    cases = cases.merge(labeller.label(cases).labels, how="left").fillna({"certainty": "no_mention"})
    return scores | {f"Wording, {len(cases)} cases": (cases["certainty"] == cases["expected"]).mean()}


def japanese_scores(data: Path, labeller: Labeller) -> dict[str, float]:
    terms = pd.read_csv(HERE / "japanese_terms.csv").merge(pd.read_csv(data / "japanese/reports.csv"))
    scores = class_scores(terms["certainty"], labeller.certainty(terms)["certainty"]).set_index("class")
    names = TOTAL, THREE_CLASSES, "denial"
    return {f"{len(terms)} terms, F1: {name}": scores.loc[name, "strict_f1"] for name in names}


def both_ways(name: str, reports: pd.DataFrame, model: ModelEngine) -> Comparison:
    """The paper's way is the whole report, one term at a time."""
    terms = rule_mentions(reports, model.language).drop(columns="text").merge(reports)
    spans = list(zip(terms["text"], terms["start"], terms["end"], strict=True))
    model.classify(spans[:1])
    theirs, ours = [], []
    seconds = (
        cpu_seconds(lambda: theirs.extend(model.classify([span], Context.REPORT)[0] for span in spans)),
        cpu_seconds(lambda: ours.extend(model.classify(spans, Context.SENTENCE))),
    )
    shares = [
        (terms["certainty"] == [CLASSES[row.argmax()] for row in rows]).mean() for rows in (theirs, ours)
    ]
    print(f"{name}: the rules agree with {shares[0]:.1%} by report, and {shares[1]:.1%} by sentence.\n")
    return Comparison(f"Certainty of {len(spans)} terms, {name}", "whole report, term by term", *seconds)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, nargs="?", default=Path("results/demo/runs/certainty"))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    arguments = parser.parse_args()
    if not arguments.model.is_dir():
        print(f"Skipped: {arguments.model} does not exist. `snakemake certainty` trains a model.")
        return
    torch.set_num_threads(1)
    model, data = ModelEngine(arguments.model, torch.device("cpu")), arguments.data
    scores = japanese_scores if model.language == "ja" else english_scores
    engines = {"rules": "rules", "model": arguments.model}
    table = {name: scores(data, Labeller(language=model.language, engine=e)) for name, e in engines.items()}
    print(tabulate(pd.DataFrame(table), "keys", "github", floatfmt=".3f"), "\n")
    if model.language == "ja":
        samples = {"30 Japanese CT reports": pd.read_csv(data / "japanese/reports.csv").head(30)}
    else:
        samples = {
            "200 Open-i reports": open_i(data)[0].head(200),
            "20 CT-RATE reports": ct_rate(data)[0].head(20),
        }
    print_ratios([both_ways(name, reports, model) for name, reports in samples.items()])


if __name__ == "__main__":
    main()

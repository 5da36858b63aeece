"""`ruleout label`: a label for each report and finding."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ruleout.cli.text_options import (
    add_engine_option,
    add_lexicon_options,
    add_report_options,
    chosen_findings,
    named_columns,
)
from ruleout.errors import RuleoutError

if TYPE_CHECKING:
    import pandas as pd


def configure(parser: ArgumentParser) -> None:
    add_report_options(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="LABELS", help=".parquet, .csv or .tsv"
    )
    parser.add_argument("--mentions", type=Path, metavar="FILE", help="also write each mention, with its cue")
    parser.add_argument(
        "--format", choices=["long", "chexpert"], default="long", help="chexpert: its 14 columns"
    )
    add_lexicon_options(parser)
    add_engine_option(parser)
    parser.add_argument(
        "--implied-denials", action="store_true", help='read "lungs are clear" and the like as denials'
    )
    parser.add_argument(
        "--excluded",
        type=Path,
        metavar="FILE",
        help="where to name reports left out (default: LABELS.excluded.csv)",
    )
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="processes (default: 1)")


def run(arguments: Namespace) -> None:
    from ruleout.datasets.exclusions import gather
    from ruleout.datasets.reports import read_reports
    from ruleout.tables import chexpert
    from ruleout.tables.schemas import MENTIONS, NUMBER
    from ruleout.tables.write import write_table
    from ruleout.text.labeller import Labeller
    from ruleout.text.output import write_labels

    excluded_path = arguments.excluded or arguments.output.with_suffix(".excluded.csv")
    _check(arguments, excluded_path)
    labeller = Labeller(
        chexpert.FINDINGS if arguments.format == "chexpert" else chosen_findings(arguments),
        arguments.language,
        arguments.engine,
        arguments.lexicon,
        arguments.implied_denials,
    )
    found = read_reports(arguments.reports, named_columns(arguments))
    gc.set_threshold(200_000)  # labelling makes millions of small objects, and no cycles
    labelling = labeller.label(found.reports, arguments.workers, mentions=bool(arguments.mentions))

    excluded = gather([found.excluded, labelling.excluded])
    if len(excluded) or arguments.excluded or excluded_path.exists():
        write_table(excluded, excluded_path)
    left_out = _left_out(excluded, excluded_path)
    if not labelling.report_ids:
        raise RuleoutError(f"No report could be labelled.{left_out}")
    if arguments.format == "chexpert":
        write_table(chexpert.to_chexpert(labelling.labels, found.reports), arguments.output)
    else:
        write_labels(labelling, arguments.output)
    if arguments.mentions:
        probabilities = {name: NUMBER for name in labelling.mentions if name not in MENTIONS.columns}
        schema = replace(MENTIONS, columns=MENTIONS.columns | probabilities)
        write_table(labelling.mentions, arguments.mentions, schema)
    counts = f"{len(labelling.report_ids):,} of {len(found.reports):,} reports"
    print(
        f"Labelled {counts} for {len(labeller.findings)} findings: {arguments.output}.{left_out}",
        file=sys.stderr,
    )


def _check(arguments: Namespace, excluded_path: Path) -> None:
    from ruleout.tables.write import check_output

    outputs = [path for path in (arguments.output, arguments.mentions, excluded_path) if path]
    for path in outputs:
        check_output(path, arguments.reports)
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise RuleoutError("Labels, mentions and excluded reports each need a file of their own.")
    if arguments.workers < 1:
        raise RuleoutError("--workers must be at least 1.")
    if arguments.findings and arguments.format == "chexpert":
        raise RuleoutError("--format chexpert has its own findings: leave out --findings.")


def _left_out(excluded: "pd.DataFrame", path: Path) -> str:
    reasons = ", ".join(
        f"{reason} ({count:,})" for reason, count in excluded["reason"].value_counts().items()
    )
    return f"\nLeft out, and named in {path}: {reasons}." if reasons else ""

"""`ruleout review`: a page on which to read and correct labels."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleout.cli.text_options import add_engine_option, add_lexicon_options, add_report_options, named_columns
from ruleout.errors import RuleoutError
from ruleout.review import SAMPLE_SIZE


def configure(parser: ArgumentParser) -> None:
    add_report_options(parser)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="PAGE.html")
    parser.add_argument("--labels", type=Path, help="from `ruleout label` (default: label the reports now)")
    parser.add_argument("--mentions", type=Path, help="the mentions that go with --labels")
    add_lexicon_options(parser)
    add_engine_option(parser)
    parser.add_argument(
        "--corrections", type=Path, metavar="FILE", help="earlier corrections to carry on from"
    )
    parser.add_argument(
        "--sample",
        type=int,
        default=SAMPLE_SIZE,
        metavar="N",
        help="most reports shown (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed draws another sample")


def run(arguments: Namespace) -> None:
    from ruleout.datasets.reports import read_reports
    from ruleout.review.corrections import read_corrections
    from ruleout.review.labels import read_labels, read_mentions
    from ruleout.review.page import write_page

    _check(arguments)
    corrections = read_corrections(arguments.corrections) if arguments.corrections else None
    found = read_reports(arguments.reports, named_columns(arguments))
    if arguments.labels:
        labels, mentions = read_labels(arguments.labels), read_mentions(arguments.mentions)
    else:
        from ruleout.text.labeller import Labeller

        labeller = Labeller(language=arguments.language, engine=arguments.engine, lexicon=arguments.lexicon)
        labelled = labeller.label(found.reports)
        labels, mentions = labelled.labels, labelled.mentions
    shown = write_page(
        arguments.output, found.reports, labels, mentions, corrections, arguments.sample, arguments.seed
    )
    print(f"{arguments.output} shows {shown:,} of {len(found.reports):,} reports.", file=sys.stderr)


def _check(arguments: Namespace) -> None:
    if arguments.output.suffix.lower() not in (".html", ".htm"):
        raise RuleoutError("The page's name must end in .html.")
    if arguments.output.resolve() == arguments.reports.resolve():
        raise RuleoutError("The page would replace the reports. Choose another name.")
    if bool(arguments.labels) != bool(arguments.mentions):
        raise RuleoutError("Give both --labels and --mentions, or neither.")
    if arguments.sample < 1 or not 0 <= arguments.seed < 2**32:
        raise RuleoutError("--sample must be at least 1, and --seed from 0 to 4,294,967,295.")

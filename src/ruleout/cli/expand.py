"""`ruleout expand`: the phrases of a corpus that the lexicon misses."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleout.cli.text_options import add_lexicon_options, add_report_options, chosen_findings, named_columns
from ruleout.errors import RuleoutError
from ruleout.files import write_text


def configure(parser: ArgumentParser) -> None:
    add_report_options(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.yaml", help="a new file (default: print)")
    add_lexicon_options(parser)
    parser.add_argument(
        "--top", type=int, default=10, metavar="N", help="neighbours of each finding (default: 10)"
    )
    parser.add_argument(
        "--min-count", type=int, default=3, metavar="N", help="a neighbour's least count (default: 3)"
    )


def run(arguments: Namespace) -> None:
    from ruleout.datasets.reports import read_reports
    from ruleout.text.expand import as_yaml, result_sentences, suggest
    from ruleout.text.labeller import Labeller

    if arguments.output and arguments.output.exists():
        raise RuleoutError(f"{arguments.output} exists, and may hold your choices. Choose another name.")
    if arguments.top < 0:
        raise RuleoutError("--top cannot be negative.")
    labeller = Labeller(chosen_findings(arguments), arguments.language, lexicon=arguments.lexicon)
    reports = read_reports(arguments.reports, named_columns(arguments)).reports
    sentences = result_sentences(labeller, reports["text"])
    if not sentences:
        raise RuleoutError(f"No report has results in the language '{arguments.language}'.")
    found = suggest(labeller.reader, sentences, arguments.top, arguments.min_count)
    wanted = [suggestion for suggestion in found if suggestion.finding in labeller.findings]
    if arguments.output:
        write_text(arguments.output, as_yaml(wanted, labeller.findings))
    else:
        print(as_yaml(wanted, labeller.findings), end="")
    print(f"{len(wanted):,} suggestions from {len(sentences):,} distinct sentences.", file=sys.stderr)

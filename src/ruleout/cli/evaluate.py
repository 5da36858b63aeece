"""`ruleout evaluate`: labels against a gold table."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleout.cli.text_options import named_columns
from ruleout.errors import RuleoutError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("labels", type=Path, help="a table from `ruleout label`, in either format")
    parser.add_argument("gold", type=Path, help="a report id and a column for each finding, or a long table")
    parser.add_argument("-o", "--output", type=Path, metavar="SCORES", help="also write the scores here")
    parser.add_argument("--disagreements", type=Path, metavar="FILE", help="list the labels that differ")
    parser.add_argument("--reports", type=Path, help="add the reports' text to the disagreements")
    parser.add_argument(
        "--codes",
        choices=["presence", "chexpert"],
        help="whether the gold's 0 means absent or denied (default: chexpert with a -1 or mostly empty)",
    )
    parser.add_argument("--id-column", metavar="NAME", help="the column of report ids in gold and reports")
    parser.add_argument("--text-column", metavar="NAME", help="the column of text in the reports")


def run(arguments: Namespace) -> None:
    from ruleout.datasets.reports import read_reports
    from ruleout.review.agreement import agreement, summary
    from ruleout.review.labels import read_labels
    from ruleout.tables.gold import read_gold
    from ruleout.tables.write import write_table

    _check(arguments)
    coded = arguments.codes == "chexpert" if arguments.codes else None
    gold = read_gold(arguments.gold, coded, arguments.id_column)
    result = agreement(read_labels(arguments.labels), gold.labels, gold.coded)
    if arguments.disagreements:
        listed = result.disagreements
        if arguments.reports:
            reports = read_reports(arguments.reports, named_columns(arguments)).reports
            listed = listed.merge(reports[["report_id", "text"]], how="left")
        write_table(listed, arguments.disagreements)
    if arguments.output:
        write_table(result.scores, arguments.output)
    print(summary(result.scores))
    where = "are listed" if arguments.disagreements else "can be listed with --disagreements FILE"
    print(*result.notes, f"Disagreements ({len(result.disagreements):,}) {where}.", sep="\n", file=sys.stderr)


def _check(arguments: Namespace) -> None:
    from ruleout.tables.write import check_output

    outputs = [path for path in (arguments.output, arguments.disagreements) if path]
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise RuleoutError("The scores and the disagreements need different files.")
    for path in outputs:
        check_output(path, *filter(None, (arguments.labels, arguments.gold, arguments.reports)))

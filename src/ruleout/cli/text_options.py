"""Options that the commands which read text have in common."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleout.text.lexicon import languages


def add_lexicon_options(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=languages(), default="en")
    parser.add_argument(
        "--lexicon", type=Path, metavar="FILE.yaml", help="your own findings, synonyms and cues"
    )


def add_engine_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        default="rules",
        metavar="rules|negspacy|MODEL_DIR",
        help="what decides certainty (default: rules)",
    )


def add_report_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "reports", type=Path, help="a table with report_id and text, or a file, folder or archive of reports"
    )
    parser.add_argument("--id-column", metavar="NAME", help="the table's column of report ids")
    parser.add_argument("--text-column", metavar="NAME", help="the table's column of report text")
    parser.add_argument("--findings", nargs="+", metavar="NAME", help="only these (default: all)")


def chosen_findings(arguments: Namespace) -> list[str]:
    return [name for names in arguments.findings or () for name in names.split(",") if name]


def named_columns(arguments: Namespace) -> dict[str, str]:
    given = {"report_id": arguments.id_column, "text": arguments.text_column}
    return {key: name for key, name in given.items() if name}

"""The `ruleout` command. Each subcommand is a module with `configure(parser)` and `run(arguments)`.

Only the module of the chosen subcommand is imported, which keeps `ruleout --help` quick.
"""

import argparse
import sys
from importlib import import_module

from ruleout import __version__
from ruleout.errors import RuleoutError

COMMANDS = {
    "study": "run the workflow here; takes Snakemake's arguments",
    "check": "say what a study would find, train and need, before it starts",
    "label": "label reports: each finding affirmed, uncertain, negated or not mentioned",
    "certainty": "give marked terms one of the five certainty classes",
    "evaluate": "score labels against a gold table",
    "review": "write a page on which to read and correct labels",
    "expand": "rank the phrases of a corpus that the lexicon misses",
    "preview": "write an image as ruleout decodes it",
    "predict": "apply a trained run to new images",
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="ruleout",
        description="Label radiology reports and train chest X-ray classifiers. For research, not diagnosis.",
    )
    parser.add_argument("--version", action="version", version=f"ruleout {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            command = import_module(f"ruleout.cli.{name}")
            command.configure(subparser)
    arguments = parser.parse_args(argv)
    try:
        return command.run(arguments) or 0
    except (RuleoutError, OSError) as error:
        print(f"ruleout {arguments.command}: {error}", file=sys.stderr)
        return 1

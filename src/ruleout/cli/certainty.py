"""`ruleout certainty`: one of the five classes for each marked term."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleout.cli.text_options import add_engine_option, add_lexicon_options
from ruleout.errors import RuleoutError

_LANGUAGE_SAMPLE = 200  # texts


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("spans", type=Path, help="a table with id, text, start and end")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help=".parquet, .csv or .tsv"
    )
    add_lexicon_options(parser)
    add_engine_option(parser)


def run(arguments: Namespace) -> None:
    from ruleout.tables.read import naming, read_table
    from ruleout.tables.write import check_output, write_table
    from ruleout.text.labeller import Labeller

    check_output(arguments.output, arguments.spans)
    spans = read_table(arguments.spans, ["text", "start", "end"], ["id"], numbered=True)
    labeller = Labeller(language=arguments.language, engine=arguments.engine, lexicon=arguments.lexicon)
    with naming(arguments.spans):
        texts = spans["text"].dropna().astype("str").drop_duplicates()[:_LANGUAGE_SAMPLE]
        if sum(map(labeller.language.is_foreign, texts)) > len(texts) / 2:
            raise RuleoutError(f"Most texts are not in the language '{arguments.language}'. See --language.")
        classed = labeller.certainty(spans)
    write_table(classed, arguments.output)
    print(f"Classed {len(classed):,} terms: {arguments.output}.", file=sys.stderr)

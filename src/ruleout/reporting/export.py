"""A titled table as CSV, Markdown or LaTeX."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ruleout.files import write_text
from ruleout.tables.write import write_table

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "µ": r"$\mu$",
    "−": "$-$",
    "–": "--",
}


@dataclass(frozen=True)
class Table:
    caption: str
    cells: pd.DataFrame  # of text


def write(table: Table, provenance: str, path: Path) -> None:
    caption = f"{table.caption} {provenance}."
    if path.suffix == ".csv":
        write_table(table.cells.replace("–", None).assign(Source=provenance), path)
    else:
        write_text(path, {".md": markdown, ".tex": latex}[path.suffix](table.cells, caption))


def markdown(cells: pd.DataFrame, caption: str) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", text)

    body = cells.map(escape).rename(columns=escape).to_markdown(index=False, disable_numparse=True)
    return f"{escape(caption)}\n\n{body}\n"


def latex(cells: pd.DataFrame, caption: str) -> str:
    """Needs the booktabs package."""

    def escape(text: str) -> str:
        return text.translate(str.maketrans(_LATEX))

    unnumbered = re.sub(r"^Table \d+\. ", "", caption)  # LaTeX numbers tables itself
    styler = cells.map(escape).rename(columns=escape).style.hide(axis="index")
    return styler.to_latex(hrules=True, caption=escape(unnumbered), position_float="centering")

"""Reading reports beside the usual libraries."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import hl7
import pandas as pd

from benchmarks.labelling import corpus
from benchmarks.timing import Comparison, cpu_seconds, print_ratios
from ruleout.datasets.reports import read_reports


def compare_readers(reports: pd.DataFrame, folder: Path) -> Iterator[Comparison]:
    def compare(work: str, peer: str, path: Path, read: Callable[[Path], object]) -> Comparison:
        return Comparison(
            work, peer, cpu_seconds(lambda: read(path)), cpu_seconds(lambda: read_reports(path))
        )

    reports.to_csv(folder / "r.csv", index=False)
    yield compare(
        f"{len(reports):,} reports, CSV", "pandas", folder / "r.csv", lambda p: pd.read_csv(p, dtype=str)
    )
    reports.to_excel(folder / "r.xlsx", index=False)
    yield compare(
        f"{len(reports):,} reports, Excel",
        "openpyxl",
        folder / "r.xlsx",
        lambda p: pd.read_excel(p, dtype=str, engine="openpyxl"),
    )
    (folder / "r.hl7").write_text("".join(_message(*row) for row in reports.head(2_000).to_numpy()))
    yield compare("2,000 reports, HL7", "python-hl7", folder / "r.hl7", _python_hl7)


def _message(report_id: str, text: str) -> str:
    segments = ["MSH|^~\\&|RIS||||20240101||ORU^R01|1|P|2.5", "PID|||1", f"OBR|1||{report_id}"]
    segments += [f"OBX|{n}|TX|CXR||{line}||||||F" for n, line in enumerate(text.splitlines(), 1)]
    return "\r".join(segments) + "\r"


def _python_hl7(path: Path) -> list[str]:
    messages = map(hl7.parse, hl7.split_file(path.read_bytes().decode()))
    return ["\n".join(str(result[5]) for result in message.segments("OBX")) for message in messages]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        print_ratios(list(compare_readers(corpus(20_000, 0.5), Path(scratch))))


if __name__ == "__main__":
    main()

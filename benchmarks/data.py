"""Reading reports beside the usual libraries, and the MIMIC-CXR adapter at two sizes.

    python -m benchmarks.data [--trees TENTH FULL]

The peers need `pip install hl7 openpyxl`. Without --trees, it generates both, on 4 GB of disk.
"""

import argparse
import resource
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from benchmarks.mimic_tree import REPORTS, write_tree
from benchmarks.timing import Comparison, cpu_seconds, print_ratios
from ruleout.datasets import mimic
from ruleout.datasets.dataset import Dataset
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
    if find_spec("openpyxl"):
        reports.head(20_000).to_excel(folder / "r.xlsx", index=False)
        yield compare(
            "20,000 reports, Excel",
            "openpyxl",
            folder / "r.xlsx",
            lambda p: pd.read_excel(p, dtype=str, engine="openpyxl"),
        )
    if find_spec("hl7"):
        (folder / "r.hl7").write_text("".join(_message(*row) for row in reports.head(2_000).to_numpy()))
        yield compare("2,000 reports, HL7", "python-hl7", folder / "r.hl7", _python_hl7)


def _message(report_id: str, text: str) -> str:
    segments = ["MSH|^~\\&|RIS||||20240101||ORU^R01|1|P|2.5", "PID|||1", f"OBR|1||{report_id}"]
    segments += [f"OBX|{n}|TX|CXR||{line}||||||F" for n, line in enumerate(text.splitlines(), 1)]
    return "\r".join(segments) + "\r"


def _python_hl7(path: Path) -> list[str]:
    import hl7

    messages = map(hl7.parse, hl7.split_file(path.read_bytes().decode()))
    return ["\n".join(str(result[5]) for result in message.segments("OBX")) for message in messages]


def _load(tree: Path) -> Dataset:
    return mimic.load({"path": tree, "image_format": "jpeg", "labels": "reports"}, tree)


def _measure(tree: Path) -> tuple[int, int, float, float]:
    loaded = []
    seconds = cpu_seconds(lambda: loaded.append(_load(tree)))
    peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return len(loaded[0].reports), len(loaded[0].manifest), seconds, peak_gb


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", type=Path, nargs=2, metavar=("TENTH", "FULL"))
    trees = parser.parse_args().trees
    with tempfile.TemporaryDirectory() as scratch:
        if not trees:
            trees = [Path(scratch, "tenth"), Path(scratch, "full")]
            write_tree(trees[0], REPORTS // 10)
            write_tree(trees[1], REPORTS)
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
            rows = list(fresh.map(_measure, trees))
        print(
            tabulate(rows, ["Reports", "Images", "Adapter, CPU s", "Peak, GB"], "github", floatfmt=".2f"),
            "\n",
        )
        print_ratios(list(compare_readers(_load(trees[0]).reports, Path(scratch))))


if __name__ == "__main__":
    main()

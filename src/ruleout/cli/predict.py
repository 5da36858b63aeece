"""`ruleout predict`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ruleout.errors import RuleoutError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "run", type=Path, metavar="RUN_DIR", help="a run's folder, under results/<study>/runs/"
    )
    parser.add_argument(
        "images", type=Path, nargs="+", metavar="IMAGES", help="DICOM, PNG or JPEG files, or folders"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="a .csv or .parquet table"
    )
    parser.add_argument(
        "--heat-maps", type=Path, metavar="FOLDER", help="write a PNG for each image and finding"
    )


def run(arguments: Namespace) -> None:
    from tqdm import tqdm

    from ruleout.prediction import Prediction, Predictor
    from ruleout.reporting.heat_maps import save_heat_map
    from ruleout.tables.write import check_output, write_table

    files = [file for path in arguments.images for file in _files(path)]
    if not files:
        raise RuleoutError("The folders hold no files.")
    check_output(arguments.output, *files)
    predictor, folder = Predictor(arguments.run), arguments.heat_maps
    if folder:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def predictions() -> Iterator[Prediction]:
        each = predictor.each(files, heat=bool(folder))
        for number, one in enumerate(tqdm(each, total=len(files), disable=None, leave=False), start=1):
            if one.pixels is not None and one.heat is not None and one.scores is not None:
                for finding, heat, score in zip(predictor.recipe.findings, one.heat, one.scores, strict=True):
                    save_heat_map(one.pixels, heat, score, folder / f"{number}-{one.path.stem}-{finding}.png")
            yield one

    table = predictor.table(predictions())
    write_table(table, arguments.output)
    flagged = table["flag"].notna().sum() // len(predictor.recipe.findings)
    print(
        f"{len(files) - flagged} images scored, {flagged} flagged. For research, not for diagnosis.",
        file=sys.stderr,
    )


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.is_file() and not file.name.startswith("."))

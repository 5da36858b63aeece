"""`ruleout preview`: an image as it is decoded, or as a network sees it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ruleout.errors import RuleoutError
from ruleout.files import atomic

MAX_SIZE = 4096


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("image", type=Path, help="a DICOM, PNG, JPEG or other image file")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    parser.add_argument("--size", type=int, metavar="N", help="N×N pixels, as a network of that size sees it")


def run(arguments: Namespace) -> None:
    from PIL import Image

    from ruleout.images.decode import opened
    from ruleout.images.resize import Decodings
    from ruleout.screening import Refusal, quiet

    _check(arguments)
    try:
        with quiet(), opened(arguments.image) as source:
            grey = Decodings(source).square(arguments.size) if arguments.size else source.grey(0)
    except Refusal as refusal:
        # The user's own terminal may show the detail, which a study keeps out of its logs.
        detail = f" ({refusal.detail})" if refusal.detail else ""
        raise RuleoutError(f"{arguments.image}: {refusal}{detail}") from None
    with atomic(arguments.output) as scratch:
        Image.fromarray(grey).save(scratch, compress_level=1)
    if source.header.foreign:
        print(f"A study would exclude this image: {source.header.foreign.reason}.", file=sys.stderr)


def _check(arguments: Namespace) -> None:
    if arguments.size is not None and not 1 <= arguments.size <= MAX_SIZE:
        raise RuleoutError(f"--size must be from 1 to {MAX_SIZE}.")
    if arguments.output.suffix.lower() != ".png":
        raise RuleoutError("The output's name must end in .png.")
    if arguments.output.exists() and arguments.output.samefile(arguments.image):
        raise RuleoutError("The output would replace the image. Choose another name.")

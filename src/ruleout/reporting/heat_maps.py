"""A heat map over the image that the network saw."""

from pathlib import Path

import numpy as np
from PIL import Image

from ruleout.files import atomic

_SIDE = 448
_COLOUR = (255, 60, 0)


def save_heat_map(pixels: np.ndarray, heat: np.ndarray, strength: float, path: Path) -> None:
    """Regions above the median are tinted, in proportion to `strength`, so that a low score looks quiet."""
    above = (heat - np.median(heat)).clip(min=0)
    opacity = 170 * strength * above / (above.max() or 1)
    picture = Image.fromarray(pixels).resize((_SIDE, _SIDE), Image.Resampling.BICUBIC).convert("RGB")
    picture.paste(
        _COLOUR, mask=Image.fromarray(opacity.astype(np.uint8)).resize(picture.size, Image.Resampling.BICUBIC)
    )
    with atomic(path) as scratch:
        picture.save(scratch)

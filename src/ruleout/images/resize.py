"""From an opened image to a network's square input, decoding no more of it than that needs."""

from functools import cache

import numpy as np
from PIL import Image

from ruleout.images.source import Source

# Sizes up to this one all start from the same decoding, which the hash and the view are taken from too.
WORKING_SIZE = 256


class Decodings:
    """An image at each reduction that is asked for, decoded once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._grey = cache(source.grey)

    def at_least(self, size: int) -> np.ndarray:
        """The smallest decoding that serves `size`."""
        return self._grey(self._halvings(size))

    def square(self, size: int) -> np.ndarray:
        grey, scale = self.at_least(size), 2 ** self._halvings(size)
        if scale == 1:
            return resize(grey, size)
        # A reduced image ends in a part of a pixel. The box keeps it in register with the whole one.
        rows, columns = self._source.shape
        shift = (1 - 1 / scale) / 2 if self._source.is_wavelet else 0
        box = (shift, shift, columns / scale + shift, rows / scale + shift)
        return resize(np.pad(grey, (0, 1), "edge") if shift else grey, size, box)

    def _halvings(self, size: int) -> int:
        """Other sizes in the job have no say in it, so that one image alone gets the same pixels."""
        spare = min(self._source.shape) // max(size, WORKING_SIZE)
        return min(spare.bit_length() - 1, self._source.max_halvings) if spare > 1 else 0


def resize(grey: np.ndarray, size: int, box: tuple[float, float, float, float] | None = None) -> np.ndarray:
    """Squeeze the whole image into a square: cropping would cut off apices or costophrenic angles."""
    return np.asarray(
        Image.fromarray(grey).resize((size, size), Image.Resampling.BILINEAR, box, reducing_gap=3)
    )

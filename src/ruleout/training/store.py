"""Reading batches from the packed shards."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

_SHARE_OF_FREE_GPU_MEMORY = 0.4
_UPLOAD_ROWS = 2048


class Store:
    """Chosen rows of memory-mapped shards [row, ...]. On a GPU with room they are held there."""

    def __init__(self, shards: Sequence[Path], places: np.ndarray, device: torch.device) -> None:
        """`places` has one (shard, row) for each item."""
        self.device = device
        self._shards = [np.asarray(np.load(path, mmap_mode="r")) for path in shards]
        self._places = places
        self._resident: Tensor | None = None
        first = self[torch.arange(1)]
        if device.type == "cuda":
            free, _ = torch.cuda.mem_get_info(device)
            if first.nbytes * len(self) < _SHARE_OF_FREE_GPU_MEMORY * free:
                resident = first.new_empty((len(self), *first.shape[1:]))
                for rows in torch.arange(len(self)).split(_UPLOAD_ROWS):
                    resident[rows] = self[rows]
                self._resident = resident

    def __len__(self) -> int:
        return len(self._places)

    @property
    def index_device(self) -> torch.device:
        """Where row numbers must lie for a lookup not to wait for the GPU."""
        return torch.device("cpu") if self._resident is None else self.device

    def __getitem__(self, rows: Tensor) -> Tensor:
        if self._resident is not None:
            return self._resident[rows]
        batch = torch.from_numpy(np.stack([self._shards[s][row] for s, row in self._places[rows.numpy()]]))
        return batch.pin_memory().to(self.device, non_blocking=True) if self.device.type == "cuda" else batch

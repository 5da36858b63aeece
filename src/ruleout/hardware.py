"""What the machine can do for torch."""

import ctypes
import platform

import torch

from ruleout.errors import RuleoutError

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from malloc.h


def pick_device(wanted: str = "auto") -> torch.device:
    """`wanted` is "cpu", "cuda", or "auto" for a GPU where there is one."""
    if wanted == "cuda" and not torch.cuda.is_available():
        raise RuleoutError(
            f"This job was given a GPU, but torch {torch.__version__} cannot see one. Check the driver and "
            "that torch is a CUDA build, or set `compute: {device: cpu}` to train without a GPU."
        )
    return torch.device("cuda" if wanted != "cpu" and torch.cuda.is_available() else "cpu")


def has_native_bf16(device: torch.device) -> bool:
    """Emulated bf16 is many times slower than fp32, so it does not count."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def keep_freed_memory() -> None:
    """For the rest of this process. Otherwise each step on a CPU gets its gigabytes anew, page by page."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, -1)

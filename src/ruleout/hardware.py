"""What the machine can do for torch."""

import torch

from ruleout.errors import RuleoutError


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

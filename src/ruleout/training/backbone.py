"""A pretrained vision transformer whose weights stay fixed."""

import json
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel
from transformers.utils.logging import disable_progress_bar

from ruleout.errors import RuleoutError
from ruleout.hardware import has_native_bf16
from ruleout.training.model_files import PRECISION_FILE


class Backbone(nn.Module):
    """Grey images in [0, 1] to the chosen layers' class tokens, and the mean and maximum of their patches."""

    def __init__(self, folder: Path, layers: list[int], bf16: bool = False) -> None:
        super().__init__()
        stated = folder / PRECISION_FILE
        self.precision = stated.read_text() if stated.exists() else "bfloat16" if bf16 else "float32"
        disable_progress_bar()
        self.model = AutoModel.from_pretrained(
            folder, use_safetensors=True, local_files_only=True, trust_remote_code=False, dtype=self.precision
        ).requires_grad_(False)
        config = self.model.config
        if not hasattr(config, "patch_size") or max(layers) > getattr(config, "num_hidden_layers", 0):
            raise RuleoutError(
                f"A frozen network needs a vision transformer with at least {max(layers)} layers."
            )
        self.layers = layers
        self.width = 3 * len(layers) * config.hidden_size
        preprocessing = json.loads((folder / "preprocessor_config.json").read_bytes())
        self.mean, self.spread = (
            nn.Buffer(torch.tensor(preprocessing[key]).view(-1, 1, 1)) for key in ("image_mean", "image_std")
        )

    @classmethod
    def on(cls, device: torch.device, folder: Path, layers: list[int], allow_bf16: bool) -> "Backbone":
        """A GPU is quick enough in full precision."""
        bf16 = allow_bf16 and device.type == "cpu" and has_native_bf16(device)
        return cls(folder, layers, bf16).to(device).eval()

    def feature_maps(self, images: Tensor) -> Tensor:
        """[image, channel, side, side]: the patches' channels, then the class token's, repeated."""
        pixels = ((images - self.mean) / self.spread).to(self.model.dtype)
        states = self.model(pixels, output_hidden_states=True, interpolate_pos_encoding=True).hidden_states
        tokens = torch.cat(
            [functional.layer_norm(states[n].float(), states[n].shape[-1:]) for n in self.layers], -1
        )
        side = images.shape[-1] // self.model.config.patch_size
        patches = tokens[:, -side * side :]
        return torch.cat([patches, tokens[:, :1].expand_as(patches)], -1).mT.unflatten(-1, (side, side))

    @staticmethod
    def pool(maps: Tensor) -> Tensor:
        """Rounded to half precision, in which features are stored."""
        patches = maps[:, : maps.shape[1] // 2]
        return torch.cat([maps.mean((2, 3)), patches.amax((2, 3))], dim=1).half()

    def forward(self, images: Tensor) -> Tensor:
        """In bf16 the rounding would depend on the batch, so there each image goes through alone."""
        batches = images.split(1 if self.precision == "bfloat16" else len(images))
        return torch.cat([self.pool(self.feature_maps(batch)) for batch in batches])


class FrozenClassifier(nn.Module):
    """A backbone with one trained head, in the shape of `networks.Classifier`."""

    def __init__(self, backbone: Backbone, head: nn.Module) -> None:
        super().__init__()
        self.backbone, self.head = backbone, head

    def feature_maps(self, images: Tensor) -> Tensor:
        return self.backbone.feature_maps(images)

    def read_out(self, maps: Tensor) -> Tensor:
        return self.head(self.backbone.pool(maps))

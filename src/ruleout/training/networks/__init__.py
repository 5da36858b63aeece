"""The architectures, built from their block of the config."""

from collections.abc import Callable, Mapping
from typing import Any

from torch import Tensor, nn

from ruleout.training.networks.classifier import Classifier
from ruleout.training.networks.compiler import compiled_layers
from ruleout.training.networks.densenet import DenseNet
from ruleout.training.networks.densenet_fused import fused
from ruleout.training.networks.dilated import DilatedNetwork


def build(network: Mapping[str, Any], outputs: int, findings: int) -> Classifier:
    if network["kind"] == "dilated":
        dilated = DilatedNetwork(
            network["widths"],
            network["blocks"],
            network["stem"],
            network["spatial_dropout"],
            network["noise"],
        )
        return Classifier(dilated, dilated.channels, outputs, findings, network["dropout"])
    densenet = DenseNet(network["blocks"], network["growth"], network["stem"])
    return Classifier(densenet, densenet.channels, outputs, findings, dropout=0)


def compiled_for_training(body: nn.Sequential) -> Callable[[Tensor], Tensor]:
    """The body's function in training mode, on the same weights and running statistics."""
    return fused(body) if isinstance(body, DenseNet) else compiled_layers(list(body))

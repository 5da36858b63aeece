"""The architectures, built from their block of the config."""

from collections.abc import Mapping
from typing import Any

from ruleout.training.networks.classifier import Classifier
from ruleout.training.networks.densenet import DenseNet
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

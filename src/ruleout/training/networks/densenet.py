"""DenseNet-BC for grey images. Layers carry the names that published ImageNet weights use."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from ruleout.errors import RuleoutError


class DenseLayer(nn.Module):
    def __init__(self, channels: int, growth: int) -> None:
        super().__init__()
        self.norm1 = nn.BatchNorm2d(channels)
        self.conv1 = nn.Conv2d(channels, 4 * growth, 1, bias=False)
        self.norm2 = nn.BatchNorm2d(4 * growth)
        self.conv2 = nn.Conv2d(4 * growth, growth, 3, padding=1, bias=False)

    def grow(self, bottleneck: Tensor) -> Tensor:
        return self.conv2(self.norm2(bottleneck).relu_())

    def forward(self, features: Tensor) -> Tensor:
        return self.grow(self.conv1(self.norm1(features).relu_()))


class DenseBlock(nn.ModuleDict):
    def __init__(self, channels: int, layers: int, growth: int) -> None:
        super().__init__(
            {f"denselayer{i + 1}": DenseLayer(channels + i * growth, growth) for i in range(layers)}
        )

    def forward(self, features: Tensor) -> Tensor:
        for layer in self.values():
            features = torch.cat([features, layer(features)], dim=1)
        return features


def _transition(channels: int) -> nn.Sequential:
    # Averaging commutes with a 1×1 convolution, and doing it first saves three quarters of that work.
    return nn.Sequential(
        OrderedDict(
            norm=nn.BatchNorm2d(channels),
            relu=nn.ReLU(inplace=True),
            pool=nn.AvgPool2d(2),
            conv=nn.Conv2d(channels, channels // 2, 1, bias=False),
        )
    )


class DenseNet(nn.Sequential):
    def __init__(self, blocks: Sequence[int], growth: int, stem: int) -> None:
        layers: OrderedDict[str, nn.Module] = OrderedDict(
            conv0=nn.Conv2d(1, stem, 7, stride=2, padding=3, bias=False),
            norm0=nn.BatchNorm2d(stem),
            pool0=nn.MaxPool2d(3, stride=2, padding=1),
            relu0=nn.ReLU(),  # commutes with the maximum
        )
        channels = stem
        for number, count in enumerate(blocks, start=1):
            layers[f"denseblock{number}"] = DenseBlock(channels, count, growth)
            channels += count * growth
            if number < len(blocks):
                layers[f"transition{number}"] = _transition(channels)
                channels //= 2
        layers.update(norm5=nn.BatchNorm2d(channels), relu5=nn.ReLU(inplace=True))
        super().__init__(layers)
        self.channels = channels
        for module in self.modules():
            if isinstance(module, nn.Conv2d):
                nn.init.kaiming_normal_(module.weight)

    def load_imagenet(self, weights: Mapping[str, Tensor]) -> None:
        """Take the weights of a colour DenseNet of the same shape; its first filters are summed to grey."""
        prefix = "features."
        body = {
            name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)
        }
        try:
            self.load_state_dict({**body, "conv0.weight": body["conv0.weight"].sum(1, keepdim=True)})
        except (KeyError, RuntimeError) as error:
            raise RuleoutError(
                "The `weights` are not those of a DenseNet with these blocks and growth."
            ) from error

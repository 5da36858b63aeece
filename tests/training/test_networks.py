import copy

import pytest
import torch
from torch.nn import functional

from benchmarks.stock_networks import textbook
from ruleout.errors import RuleoutError
from ruleout.training import networks
from ruleout.training.augmentation import Augmentation, transform
from ruleout.training.networks.random_layers import ChannelDropout, GaussianNoise, RandomLayers


def test_densenet201_has_the_papers_size(settings):
    six, two = (networks.build(settings["networks"]["densenet201"], 2, findings) for findings in (3, 1))
    assert sum(p.numel() for p in six.parameters()) == 18_098_182
    statistics = sum(b.numel() for name, b in two.named_buffers() if "running" in name)
    assert sum(p.numel() for p in two.parameters()) + statistics == 18_319_554


def test_reordered_densenet_equals_the_textbook_one(settings):
    ours = networks.build(settings["networks"]["densenet_slim"], 2, 3).body.double()
    original = copy.deepcopy(ours)
    images = torch.rand(4, 1, 32, 32, dtype=torch.float64)
    outputs = ours(images.to(memory_format=torch.channels_last)), textbook(original)(images)
    for output in outputs:
        output.square().mean().backward()
    torch.testing.assert_close(*outputs)
    torch.testing.assert_close(ours.state_dict(), original.state_dict())
    torch.testing.assert_close([p.grad for p in ours.parameters()], [p.grad for p in original.parameters()])


def test_colour_weights_act_on_grey_as_on_three_equal_channels(settings):
    body = networks.build(settings["networks"]["densenet_slim"], 2, 3).body
    weights = {f"features.{name}": value for name, value in body.state_dict().items()}
    colour = weights["features.conv0.weight"] = torch.randn(16, 3, 7, 7)
    body.load_imagenet({**weights, "classifier.bias": torch.zeros(1000)})
    grey = torch.rand(1, 1, 16, 16)
    expected = functional.conv2d(grey.repeat(1, 3, 1, 1), colour, stride=2, padding=3)
    torch.testing.assert_close(body.conv0(grey), expected, atol=1e-4, rtol=1e-4)
    with pytest.raises(RuleoutError, match="not those of a DenseNet"):
        body.load_imagenet({"features.conv0.weight": colour})


def test_dilated_network_is_random_only_in_training(settings):
    model, images = networks.build(settings["networks"]["dilated"], 2, 3), torch.rand(2, 1, 64, 64)
    layers, generator = RandomLayers(model), torch.Generator()

    def output():
        layers.hand_out(layers.draw(images, generator))
        return model(images)

    assert not torch.equal(output(), output())
    model.eval()
    assert torch.equal(output(), output())
    assert {m.dilation for m in model.modules() if isinstance(m, torch.nn.Conv2d)} == {(1, 1), (2, 2)}


@pytest.mark.parametrize(
    ("layer", "stock"),
    [
        (ChannelDropout(50, 0.2), torch.nn.Dropout2d(0.2)),
        (GaussianNoise(0.05), lambda maps: maps + 0.05 * torch.randn_like(maps)),
    ],
)
def test_random_layers_do_what_torchs_own_do_with_the_same_seed(layer, stock):
    maps = torch.rand(8, 50, 3, 3)
    layer.drawn = layer.draw(maps, torch.Generator().manual_seed(0))
    torch.manual_seed(0)
    torch.testing.assert_close(layer(maps), stock(maps))


def test_augmentation_keeps_to_the_papers_ranges():
    matrices = Augmentation().draw(20_000, torch.Generator().manual_seed(0))
    forward = matrices[:, :, :2].inverse()
    degrees = torch.atan2(forward[:, 1, 0], forward[:, 0, 0]).rad2deg()
    shift = (-forward @ matrices[:, :, 2:]) / 2
    assert (matrices == torch.eye(2, 3)).all((1, 2)).float().mean() == pytest.approx(0.2, abs=0.01)
    for values, low, high in (degrees, -10, 10), (shift, -0.1, 0.1), (forward.det().sqrt(), 0.95, 1.05):
        assert (values.min(), values.max()) == pytest.approx((low, high), rel=2e-3)


def test_transform_equals_torchs_affine_grid():
    images, matrices = torch.rand(8, 1, 16, 16), Augmentation().draw(8, torch.Generator().manual_seed(0))
    grid = functional.affine_grid(matrices, list(images.shape), align_corners=False)
    torch.testing.assert_close(
        transform(images, matrices), functional.grid_sample(images, grid, align_corners=False)
    )

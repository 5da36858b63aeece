"""Each way to train faster, against the plain way. On a machine with a GPU they run there too."""

import shutil
from contextlib import contextmanager, nullcontext
from unittest.mock import Mock

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from benchmarks.stock_networks import textbook
from ruleout.training import lanes, networks
from ruleout.training.learner import initial_model
from ruleout.training.losses import METHODS
from ruleout.training.networks.densenet import DenseNet
from ruleout.training.networks.random_layers import RandomLayers
from ruleout.training.step import Acceleration, make_step

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
on_each_device = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
of_each_kind = pytest.mark.parametrize("kind", ["dilated", "densenet"])
SWEEP = [("baseline", None), ("modifier", 0.8), ("three_way", None)]


def uneven_densenet(blocks, device):
    """Its norms differ from each other, and some scale by zero or less."""
    torch.manual_seed(0)
    body = DenseNet(blocks, growth=8, stem=12)
    for norm in (module for module in body.modules() if isinstance(module, torch.nn.BatchNorm2d)):
        for vector in norm.weight, norm.bias, norm.running_mean:
            vector.data.normal_()
        norm.weight.data[0] = 0
    return body.to(device, memory_format=torch.channels_last)


def two_passes(body, function, precision=None):
    """The outputs, the summed gradients and the running statistics, each as one vector."""
    generator, outputs = torch.Generator().manual_seed(0), []
    for _ in range(2):
        images = torch.randn(8, 1, 32, 32, generator=generator).to(body.conv0.weight)
        with precision or nullcontext():
            outputs.append(function(images))
        outputs[-1].double().square().mean().backward()
    parts = outputs, [weight.grad for weight in body.parameters()], body.buffers()
    return [torch.cat([tensor.detach().flatten().double() for tensor in part]) for part in parts]


def losses(results):
    return [epoch["loss"] for _, history in results for epoch in history]


@on_each_device
@pytest.mark.parametrize("blocks", [[1], [3, 1, 4]])
def test_the_fused_densenet_is_the_textbook_one(blocks, device):
    ours, plain = (uneven_densenet(blocks, device).double() for _ in range(2))
    with torch.compiler.set_stance("force_eager"):
        fused = two_passes(ours, networks.compiled_for_training(ours))
    torch.testing.assert_close(fused, two_passes(plain, textbook(plain)))


@needs_compiler
@on_each_device
def test_compiled_in_bf16_it_rounds_no_worse_than_the_textbook_one(device):
    ours, plain, exact = (uneven_densenet([4], device) for _ in range(3))
    bf16 = torch.autocast(device, torch.bfloat16)
    results = zip(
        two_passes(ours, networks.compiled_for_training(ours), bf16),
        two_passes(plain, textbook(plain), bf16),
        two_passes(exact.double(), textbook(exact)),
        strict=True,
    )
    for fused, stock, truth in results:
        assert (fused - truth).norm() < 1.5 * (stock - truth).norm() < 0.5 * truth.norm()


def test_a_second_backward_pass_through_the_spent_buffer_fails():
    body = uneven_densenet([2], "cpu")
    with torch.compiler.set_stance("force_eager"):
        loss = networks.compiled_for_training(body)(torch.rand(2, 1, 16, 16)).sum()
        loss.backward(retain_graph=True)
        with pytest.raises(AttributeError):
            loss.backward()


@needs_compiler
@on_each_device
@of_each_kind
def test_compiled_runs_learn_like_plain_ones_and_share_their_code(
    train_together, recipe, examples, kind, device
):
    runs, data = [recipe(*arm, kind=kind, epochs=2) for arm in SWEEP], examples(device=device)
    for run in runs:
        run.network.update(widths=[32], blocks=[2])
    speed, counters = Acceleration(bf16=False, compile=True), torch._dynamo.utils.counters
    compiled = train_together(runs[:1], data, speed=speed)
    graphs = counters["stats"]["unique_graphs"]
    compiled += train_together(runs[1:], data, speed=speed)
    assert counters["stats"]["unique_graphs"] == graphs > 0
    plain = train_together(runs, data, speed=Acceleration(bf16=False))
    assert losses(compiled) == pytest.approx(losses(plain), rel=1e-3)


@of_each_kind
def test_runs_side_by_side_end_as_they_would_alone(train, train_together, recipe, examples, kind, tmp_path):
    runs, data = [recipe(*arm, kind=kind) for arm in SWEEP], examples()
    checkpoints = [tmp_path / f"side/{number}/checkpoint.pt" for number in range(len(runs))]
    for epochs in 1, 2:  # two of them resume, from different epochs
        train(recipe(*SWEEP[epochs], kind=kind, epochs=epochs), data, checkpoints[epochs])
    together, alone = train_together(runs, data, checkpoints), [train(run, data) for run in runs]
    torch.testing.assert_close([run[0] for run in together], [run[0] for run in alone], rtol=0, atol=0)
    assert losses(together) == losses(alone)


def test_runs_of_different_seeds_do_not_share_batches(train_together, recipe, examples):
    with pytest.raises(ValueError, match="one seed"):
        train_together([recipe(seed=0), recipe(seed=1)], examples())


class Operations(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.seen = set()

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        self.seen.add(operation)
        return operation(*args, **(kwargs or {}))


@of_each_kind
@pytest.mark.parametrize("method", METHODS)
def test_a_step_does_nothing_that_a_cuda_graph_cannot_replay(recipe, kind, method):
    run, images = recipe(method, 0.5, kind=kind), torch.rand(16, 1, 32, 32)
    model = initial_model(run)
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    step = make_step(model, optimiser, run, torch.randint(6, (16, 2)), Acceleration(compile=True))
    batch = images, torch.arange(16), torch.randn(16, 1, 2), *RandomLayers(model).draw(images, None)
    with torch.compiler.set_stance("force_eager"):
        step(*batch)
        with Operations() as operations:
            step(*batch)
    unrepeatable = {torch.Tag.nondeterministic_seeded, torch.Tag.data_dependent_output}
    assert torch.ops.aten._fused_adam_.default in operations.seen
    assert not [operation for operation in operations.seen if unrepeatable & set(operation.tags)]
    assert torch.ops.aten.lift_fresh.default not in operations.seen  # a constant from the host


def test_lanes_take_each_batch_once_with_stand_ins_for_cuda(monkeypatch):
    recording, taken = [], [[], []]

    @contextmanager
    def record(graph, stream):
        recording.append(graph)
        yield
        recording.pop()

    def step_of(seen):
        def step(images):
            loss = torch.zeros(())

            def take():
                seen.append(images.tolist())
                loss.copy_(images.sum())

            if recording:
                recording[0].replay = take
            else:
                take()
            return loss

        return step

    stand_in = Mock(graph=record, CUDAGraph=Mock, stream=nullcontext)
    monkeypatch.setattr(lanes, "torch", Mock(wraps=torch, cuda=stand_in))
    take, batches = lanes.in_lanes(list(map(step_of, taken))), [*torch.arange(13.0).split(2)] * 2
    assert [take([batch]).tolist() for batch in batches] == [[batch.sum()] * 2 for batch in batches]
    assert taken == [[batch.tolist() for batch in batches]] * 2


@needs_gpu
@of_each_kind
@pytest.mark.parametrize("compile", [False, True])
def test_runs_in_lanes_learn_like_plain_ones(train, train_together, recipe, examples, kind, compile):
    runs, data = [recipe(*arm, kind=kind, learning_rate=1e-3) for arm in SWEEP], examples(device="cuda")
    together = train_together(runs, data, speed=Acceleration(False, compile, cuda_graphs=True))
    alone = [train(run, data, speed=Acceleration(bf16=False)) for run in runs]
    assert losses(together) == pytest.approx(losses(alone), rel=0.01)

"""Trains the dice camera's networks on one core: `python -m training.dice FOLDER`.

It leaves finder.onnx and reader.onnx in FOLDER, to be measured before they replace those in
drivers/dice/weights. Every step is seeded. FOLDER also keeps the scenes and each finished network,
and a later run does not make again what is there. This needs torch and onnx; a table does not.
"""

import argparse
import pickle
import statistics
from collections.abc import Callable
from pathlib import Path
from random import Random

import cv2
import torch
from torch import Tensor, nn

from drivers.dice.network_inputs import CLOSE_UP
from training.dice.lessons import FinderLesson, ReaderLesson, add_decoys
from training.dice.networks import Finder, Reader
from training.dice.optimiser import Orthogonalised
from training.dice.scenes import Scene, render

_PLAIN_SEEDS, _CLUTTERED_SEEDS = range(32_000), range(32_000, 40_000)
_WARMING_STEPS = 100
_REPORT_STEPS = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--finder-steps", type=int, default=15_000)
    parser.add_argument("--reader-steps", type=int, default=27_000)
    asked = parser.parse_args()
    folder = asked.folder
    folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    finder, reader = Finder(), Reader()
    plain = _scenes(folder / "plain.pickle", _PLAIN_SEEDS, cluttered=False)
    cluttered = _scenes(folder / "cluttered.pickle", _CLUTTERED_SEEDS, cluttered=True)

    finding = FinderLesson(plain + cluttered * 2, Random(0))
    _train(finder, finding.loss, asked.finder_steps, folder / "finder.pt")
    _export(finder, folder / "finder.onnx", ["cells"], {2: "height", 3: "width"})

    for scene in cluttered + plain[::5]:
        add_decoys(finder, scene)
    reading = ReaderLesson(plain + cluttered, Random(0))
    _train(reader, reading.loss, asked.reader_steps, folder / "reader.pt")
    _export(reader, folder / "reader.onnx", ["verdict", "pips"], {0: "batch"})


def _scenes(cache: Path, seeds: range, cluttered: bool) -> list[Scene]:
    if not cache.exists():
        cache.write_bytes(pickle.dumps([render(seed, cluttered) for seed in seeds]))
    return pickle.loads(cache.read_bytes())


def _train(
    network: nn.Module, loss: Callable[[nn.Module], Tensor], steps: int, saved: Path
) -> None:
    """The learning rate falls to nothing as the steps run out."""
    network.to(memory_format=torch.channels_last)
    if saved.exists():
        network.load_state_dict(torch.load(saved))
        return
    optimisers, losses = _optimisers(network), []
    for step in range(1, steps + 1):
        network.zero_grad()
        error = loss(network)
        error.backward()
        losses.append(error.item())
        share = min(step / _WARMING_STEPS, 1 - step / steps)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
            optimiser.step()
        if step % _REPORT_STEPS == 0:
            recent = statistics.fmean(losses[-_REPORT_STEPS:])
            print(f"{saved.stem}: step {step} of {steps}, loss {recent:.3f}", flush=True)
    torch.save(network.state_dict(), saved)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    hidden = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
    kernels = set(hidden)
    others = [parameter for parameter in network.parameters() if parameter not in kernels]
    return [Orthogonalised(hidden, 0.01), torch.optim.Adam(others, 4e-3)]


def _export(network: nn.Module, path: Path, outputs: list[str], free_axes: dict[int, str]) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, CLOSE_UP, CLOSE_UP),),
        path,
        input_names=["picture"],
        output_names=outputs,
        dynamic_axes={"picture": free_axes},
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()

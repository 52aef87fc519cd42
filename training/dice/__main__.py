"""Trains the dice camera's networks on one core: `python -m training.dice FOLDER`.

FOLDER keeps the rendered scenes and each network's state, and a run goes on from what is there.
The exported weights go to drivers/dice/weights. This needs torch and onnx, which a table does not.
"""

import argparse
import pickle
import time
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

_PLAIN_SEEDS, _CLUTTERED_SEEDS = range(20_000), range(20_000, 25_000)
_REPORT_STEPS = 250
_WEIGHTS = Path(__file__).parents[2] / "drivers" / "dice" / "weights"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--finder-minutes", type=float, default=10)
    parser.add_argument("--reader-minutes", type=float, default=25)
    asked = parser.parse_args()
    folder = asked.folder
    folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    plain = _scenes(folder / "scenes.pickle", _PLAIN_SEEDS, cluttered=False)
    cluttered = _scenes(folder / "cluttered.pickle", _CLUTTERED_SEEDS, cluttered=True)
    random = Random(0)

    finder, lesson = Finder(), FinderLesson(plain + cluttered * 2, random)
    _train(finder, lesson.loss, asked.finder_minutes, folder / "finder.pt")
    export(finder, "finder", ["cells"], {2: "height", 3: "width"})
    if not asked.reader_minutes:
        return

    for scene in cluttered + plain[::5]:
        add_decoys(finder, scene)
    reader, lesson = Reader(), ReaderLesson(plain + cluttered, random)
    _train(reader, lesson.loss, asked.reader_minutes, folder / "reader.pt")
    export(reader, "reader", ["verdict", "pips"], {0: "batch"})


def export(network: nn.Module, name: str, outputs: list[str], free_axes: dict[int, str]) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, CLOSE_UP, CLOSE_UP),),
        _WEIGHTS / f"{name}.onnx",
        input_names=["picture"],
        output_names=outputs,
        dynamic_axes={"picture": free_axes},
        opset_version=13,
        dynamo=False,
    )


def _scenes(cache: Path, seeds: range, cluttered: bool) -> list[Scene]:
    if not cache.exists():
        cache.write_bytes(pickle.dumps([render(seed, cluttered) for seed in seeds]))
    return pickle.loads(cache.read_bytes())


def _train(
    network: nn.Module, loss: Callable[[nn.Module], Tensor], minutes: float, saved: Path
) -> None:
    """The learning rate falls to nothing as the minutes run out."""
    network.to(memory_format=torch.channels_last)
    if saved.exists():
        network.load_state_dict(torch.load(saved))
    optimisers, losses, end = _optimisers(network), [], time.monotonic() + 60 * minutes
    while (left := end - time.monotonic()) > 0:
        network.zero_grad()
        error = loss(network)
        error.backward()
        losses.append(error.item())
        for optimiser in optimisers:
            share = min(len(losses) / 100, left / (60 * minutes))
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * share
            optimiser.step()
        if len(losses) % _REPORT_STEPS == 0:
            recent = sum(losses[-_REPORT_STEPS:]) / _REPORT_STEPS
            print(f"{saved.stem}: step {len(losses)}, loss {recent:.3f}", flush=True)
            torch.save(network.state_dict(), saved)
    torch.save(network.state_dict(), saved)


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    hidden = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
    others = set(network.parameters()) - set(hidden)
    return [Orthogonalised(hidden, 0.01), torch.optim.Adam(list(others), 4e-3)]


if __name__ == "__main__":
    main()

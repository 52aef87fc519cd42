"""Breaks the engine on purpose, one small change at a time, and counts what the tests miss.

A mutant has one number raised by 1, or one truth value, comparison or operator swapped. It lives
in the memory of a forked child, so no file changes. Only the quick tests of its own file try it:
the properties, figures and peers would kill more. mutmut leaves module-level pay tables alone,
and cosmic-ray rewrites the source and starts Python afresh for each mutant, hence this rig.
"""

import ast
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_loader
from pathlib import Path
from random import Random
from types import CodeType
from typing import NamedTuple

import click
import hypothesis  # noqa: F401  Imported once here, and not in every child.
import pytest

import engine.registry

ROOT = Path(engine.__file__).parents[1]
MOST_CPU_SECONDS = 5
"""A mutant that loops for ever is stopped after this long, and counts as killed."""
PYTEST = "-x --assert=plain --tb=no -p no:cacheprovider"
CORE_TESTS = (
    "test_money test_wording test_repairs test_seating test_view test_snapshot test_rules "
    "games/test_blackjack games/test_spanish21 games/test_stud games/test_baccarat"
)
TESTS_OF = {
    "baccarat roads": "games/test_baccarat test_rules",
    "blackjack spanish21": "games/test_spanish21 games/test_blackjack test_rules",
    "craps": "games/test_craps",
    "holdem": "games/test_holdem test_rules",
    "stud dealer_stud caribbean_stud let_it_ride three_card_poker": "games/test_stud test_rules",
    "wheel money_wheel roulette layout_game": "games/test_wheels test_rules",
    "poker": "test_poker games/test_stud",
    "inputs money": "test_money test_rules test_seating test_view test_inputs",
}
"""By how a module's name begins. Every other module is the core."""
_SWAPS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
]
SWAPPED = dict(_SWAPS) | {new: old for old, new in _SWAPS}


class Mutant(NamedTuple):
    path: Path
    node: int | None
    """The place of the changed node in a walk of the module, or None to change nothing."""

    def mutated(self) -> tuple[ast.Module, str]:
        """The module's tree, and the change in words."""
        tree = ast.parse(self.path.read_bytes())
        if self.node is None:
            return tree, ""
        node = list(ast.walk(tree))[self.node]
        before = ast.unparse(node)
        mutate(node)
        return tree, f"{self.path.name}:{node.lineno}: {before} -> {ast.unparse(node)}"


def mutate(node: ast.AST) -> bool:
    """Change the node in place, if it is of a kind that can be."""
    match node:
        case ast.Constant(value=bool(truth)):
            node.value = not truth
        case ast.Constant(value=int(number)):
            node.value = number + 1
        case ast.Compare(ops=[first, *others]):
            node.ops = [SWAPPED[type(first)](), *others]
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPPED:
            node.op = SWAPPED[type(op)]()
        case _:
            return False
    return True


def mutants_of(path: Path) -> Iterator[Mutant]:
    for place, node in enumerate(ast.walk(ast.parse(path.read_bytes()))):
        if mutate(node):
            yield Mutant(path, place)


class _Importer(MetaPathFinder, SourceFileLoader):
    """Gives the mutant when its module is imported."""

    def __init__(self, mutant: Mutant) -> None:
        name = ".".join(mutant.path.relative_to(ROOT).with_suffix("").parts)
        super().__init__(name, str(mutant.path))
        self._mutant = mutant

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return spec_from_loader(name, self) if name == self.name else None

    def get_code(self, name: str) -> CodeType:
        return compile(self._mutant.mutated()[0], self.path, "exec")


def part_of(path: Path) -> str:
    parts = (names for names in TESTS_OF if path.stem.startswith(tuple(names.split())))
    return next(parts, "core")


def survives(mutant: Mutant) -> bool:
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        os._exit(_run_tests(mutant))
    finally:
        os._exit(1)


def _run_tests(mutant: Mutant) -> int:
    signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    for name in [name for name in sys.modules if name.split(".")[0] == "engine"]:
        del sys.modules[name]
    sys.meta_path.insert(0, _Importer(mutant))
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    tests = TESTS_OF.get(part_of(mutant.path), CORE_TESTS).split()
    return pytest.main([*PYTEST.split(), *(f"{ROOT}/tests/engine/{test}.py" for test in tests)])


def check_unchanged_code_passes(mutants: Sequence[Mutant]) -> None:
    """Otherwise every mutant would count as killed."""
    for part, path in {part_of(path): path for path, _ in mutants}.items():
        if not survives(Mutant(path, None)):
            raise click.ClickException(f"the tests of {part} fail with nothing changed")


@click.command(help=__doc__)
@click.argument("modules", nargs=-1)
@click.option("--sample", default=120, show_default=True, help="How many mutants to try, at most.")
@click.option("--seed", default=1, show_default=True)
def main(modules: tuple[str, ...], sample: int, seed: int) -> None:
    paths = [
        path for path in sorted(ROOT.glob("engine/**/*.py")) if path.stem.startswith(modules or "")
    ]
    possible = [mutant for path in paths for mutant in mutants_of(path)]
    mutants = sorted(Random(seed).sample(possible, min(sample, len(possible))))
    check_unchanged_code_passes(mutants)
    survivors = []
    for mutant in mutants:
        if survives(mutant):
            survivors.append(mutant)
            click.echo(f"Survived: {mutant.mutated()[1]}", err=True)
    tried = Counter(part_of(path) for path, _ in mutants)
    survived = Counter(part_of(path) for path, _ in survivors)
    print("| Part | Mutants | Killed | Survived |\n| --- | ---: | ---: | ---: |")
    for part, count in tried.items():
        print(f"| {part.split()[0]} | {count} | {count - survived[part]} | {survived[part]} |")
    killed = len(mutants) - len(survivors)
    print(f"| All, of {len(possible)} possible | {len(mutants)} | {killed} | {len(survivors)} |")


if __name__ == "__main__":
    main()

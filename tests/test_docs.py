"""The manual's links lead somewhere, and its schemas and examples fit the product."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from controller.station import run_station
from controller.table.file import ServerKeys, read_table_file
from engine.registry import GAMES
from tests.engine.chaos import night
from tests.rigs.feltline import table_file
from tests.rigs.subscriber import Subscriber
from tests.rigs.waiting import until

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SCHEMAS = {path.name: json.loads(path.read_text()) for path in ROOT.glob("docs/schemas/*.json")}
REGISTRY = Registry().with_resources(
    (name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items()
)


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def test_every_link_leads_to_a_file():
    links = [
        (page, target)
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text())
    ]
    assert links
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_the_readmes_table_file_is_valid(tmp_path):
    (path := tmp_path / "table.toml").write_text(example("README.md", "toml"))
    assert read_table_file(path).id == "baccarat-1"


def test_the_engine_example_runs():
    names = {}
    exec(example("docs/architecture.md", "python"), names)
    assert names["settled"].headline == "17 black"


@pytest.mark.parametrize("game", GAMES)
def test_what_a_table_publishes_fits_the_schemas(game, tmp_path):
    absent = [{"driver": "keypad", "device": str(tmp_path / "pad")}]
    file = read_table_file(table_file(tmp_path, game, devices=absent))
    with (
        run_station(file, tmp_path / "data", ServerKeys(http_port=0, mqtt_port=0)) as station,
        Subscriber(station.broker.port) as subscriber,
    ):
        for _, _, entry, after, _ in night(game, {}, seed=1, length=2000, slips=0.1):
            station.table.submit(entry).result()
            if after.line.now.night.round > 2:
                break
        for leaf in ("result", "state", "status", "health"):
            validator = Draft202012Validator(SCHEMAS[f"{leaf}.json"], registry=REGISTRY)
            for payload in until(lambda: subscriber.payloads(f"/{leaf}"))[-20:]:  # noqa: B023
                validator.validate(payload)

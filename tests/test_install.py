"""The product as a user installs it: away from the checkout, in an environment of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.rigs.waiting import until

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]

pytestmark = [
    pytest.mark.skipif(not os.environ.get("CI"), reason="downloads packages: set CI=1 to run it"),
    pytest.mark.timeout(400),
]


def built_wheel(folder):
    subprocess.run([*UV, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.needs("git")
@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_runs_the_demo_with_its_pages(source, tmp_path):
    venv, log = tmp_path / "venv", tmp_path / "log"
    subprocess.run([*UV, "venv", "--python", sys.executable, venv], check=True)
    pinned = ["--constraint", ROOT / "constraints.txt", source(tmp_path)]
    subprocess.run([*UV, "pip", "install", "--python", venv, *pinned], check=True)

    options = ["--game", "craps", "--pace", "10", "--http-port", "0", "--mqtt-port", "0"]
    with log.open("w") as output:
        demo = subprocess.Popen([venv / "bin/feltline", "demo", *options], cwd=venv, stdout=output)
    try:
        url = until(lambda: re.search(r"http://[\d.:]+", log.read_text()))[0]
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
            until(lambda: http.get("/api/state").json()["last"], seconds=120)
            for page in ("/", "/sign/craps", "/dealer"):
                loaded = re.findall(r'"(/static/[^"]+)"', http.get(page).text)
                assert loaded
                assert {http.get(path).status_code for path in loaded} == {200}
    finally:
        demo.terminate()
        demo.wait()

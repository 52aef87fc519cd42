"""Sets Feltline up in .venv and runs it. It needs only Python, with its venv module.

python3 tasks.py demo [OPTION]...   watch simulated tables play in a browser
python3 tasks.py test [OPTION]...   run the tests
python3 tasks.py COMMAND ...        run any other feltline command
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)


def install(extras: str) -> None:
    """Skipped while the requirements are unchanged, so that later runs need no network."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    wanted = hashlib.sha256(requirements + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing Feltline in {VENV}, which can take minutes ...", file=sys.stderr)
    if not (VENV / "bin" / "pip").exists():
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", "constraints.txt", "-e", f".{extras}"], check=True, cwd=ROOT)
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Feltline needs Python 3.11 or later.")
    if not arguments:
        sys.exit(__doc__)
    is_test = arguments[0] == "test"
    try:
        install("[dev]" if is_test else "")
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed, for the reason above.")
    if is_test:
        os.chdir(ROOT)
        os.execv(PYTHON, [str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]])
    os.execv(PYTHON, [str(PYTHON), str(VENV / "bin" / "feltline"), *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])

import shutil
import subprocess

import pytest


def unshared(kind):
    """What goes before a command to give it a namespace of its own. Skips where none is allowed."""
    prefix = ["unshare", "--map-root-user", kind]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip(f"needs permission for `{' '.join(prefix)}`")
    return prefix

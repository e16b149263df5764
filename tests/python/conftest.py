import json
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

# Neither the package nor the command line may see the user's own libraries and rules.
_home = tempfile.TemporaryDirectory()
os.environ["SPARSELIFE_HOME"] = _home.name

# A shell starts a background job with Ctrl+C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def cli():
    """Runs the command line. With --json it gives the report, and otherwise the output."""
    program = os.environ.get("SPARSELIFE", ROOT / "target/debug/sparselife")

    def run(*arguments):
        done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode != 0:
            return done.stderr.splitlines()[-1].removeprefix("error: ")
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


@pytest.fixture(scope="session")
def manual():
    return (ROOT / "docs/python.md").read_text(encoding="utf-8")

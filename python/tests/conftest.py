"""The tests run against an installed wheel, and take the command line as their truth."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class CommandLine:
    def __init__(self, program):
        self.program = program

    def call(self, *arguments):
        return subprocess.run([self.program, *arguments], capture_output=True, encoding="utf-8", check=False)

    def print(self, *arguments):
        done = self.call(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *arguments):
        document = json.loads(self.print(*arguments, "--format", "json"))
        document.pop("timing", None)
        return document


@pytest.fixture(scope="session")
def cli():
    """The binary that CUTCARD names, or else one built from this checkout."""
    if program := os.environ.get("CUTCARD"):
        return CommandLine(Path(program).resolve())
    build = ["cargo", "build", "--bin", "cutcard", "--message-format", "json"]
    messages = subprocess.run(build, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return CommandLine(next(filter(None, (json.loads(line).get("executable") for line in messages))))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def _interruptible():
    # A shell's background job ignores SIGINT, and Python then raises no KeyboardInterrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)

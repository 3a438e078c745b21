"""The `cutcard` command that the wheel installs."""

import signal
import subprocess
import sysconfig
from pathlib import Path

SCRIPT = Path(sysconfig.get_path("scripts")) / "cutcard"


def test_it_answers_as_the_binary_does(cli):
    for words in (["poker"], ["run", "--set", "rules.decks=99"], ["--version"], ["no-such-command"]):
        ours, theirs = type(cli)(SCRIPT).call(*words), cli.call(*words)
        assert (ours.returncode, ours.stdout, ours.stderr) == (
            theirs.returncode,
            theirs.stdout,
            theirs.stderr,
        )


def test_an_interrupt_ends_it_with_no_traceback():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([SCRIPT, "history", "--rounds", "1e12"], **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"error: interrupted\n", 130)

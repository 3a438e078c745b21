"""The `cutcard` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command answers Ctrl-C itself, and Python's handler would add a traceback to that.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["cutcard", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())

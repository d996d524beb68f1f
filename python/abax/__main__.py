"""The `abax` command."""
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).parent / "bin" / "abax"
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec would pass that on
    os.execv(program, [str(program), *sys.argv[1:]])


if __name__ == "__main__":
    main()

"""The `tavern` script, and `python -m tavern_cli`."""

import contextlib
import gc
import os
import signal
import sys
import warnings

INTERRUPTED = 130


def main() -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # quiet under `| head`
    # The matrices are small: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many objects and no garbage. Looking for some would take a tenth of its time.
    gc.set_threshold(100_000)
    # A docstring of sgfmill's has a stray escape, which shows if it was installed uncompiled.
    warnings.filterwarnings("ignore", ".*invalid escape sequence")
    try:
        from tavern_cli.cli.app import run

        code = run(sys.argv[1:])
        gc.freeze()  # nor is there any point in looking on the way out
        sys.exit(code)
    except KeyboardInterrupt:
        with contextlib.suppress(OSError, AttributeError):
            sys.stdout.flush()
        os._exit(INTERRUPTED)  # a plain exit would wait for threads still at work


if __name__ == "__main__":
    main()

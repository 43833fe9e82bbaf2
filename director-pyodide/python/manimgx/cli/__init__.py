"""The `manimgx` command."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence

from manimgx.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give the exit status."""
    arguments = parse(sys.argv[1:] if argv is None else argv)
    # Being told to stop leaves things as tidy as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Left alone, numpy's idle threads spin on every core for a tenth of a second, just as the encoder starts.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    from manimgx._engine.video import ExportError, TakeError
    from manimgx.cli import interruption
    from manimgx.failure import SceneError

    try:
        if arguments.command == "preview":
            from manimgx.cli.preview import run

            return run(arguments)
        if arguments.command == "inspect":
            from manimgx.cli.inspection import run
        else:
            from manimgx.cli.render import run
        with interruption.enforced():
            return run(arguments)
    except KeyboardInterrupt:
        print(interruption.MESSAGE, file=sys.stderr)
        return interruption.STATUS
    except TakeError as error:
        print(f"{arguments.file}: {error}", file=sys.stderr)
    except (SceneError, ExportError) as error:
        print(str(error).rstrip(), file=sys.stderr)
    except OSError as error:
        print(f"{error.filename}: {error.strerror}." if error.filename else error, file=sys.stderr)
    return 1

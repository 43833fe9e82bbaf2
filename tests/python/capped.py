"""Running a program under a cap on memory and processor time, to show that a refusal is quick and cheap."""

import os
import subprocess
import sys
import textwrap

# The child caps itself and then becomes the program. Threads reserve memory that they never touch, so they are few.
CAP = """
import os, resource, sys
megabytes, seconds = map(int, sys.argv[1:3])
resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.execv(sys.executable, [sys.executable, *sys.argv[3:]])
"""


def capped(*arguments, megabytes=1024, seconds=10, cwd=None, threads=2):
    """Runs Python with these arguments. Fails if it meets a cap, crashes or panics, and else gives its result."""
    command = [sys.executable, "-c", CAP, str(megabytes), str(seconds), *map(str, arguments)]
    few = {"OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": str(threads)}
    environment = {**os.environ, **few, "PYTHONPATH": os.pathsep.join(sys.path)}
    result = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=cwd, timeout=30 * seconds)
    assert result.returncode >= 0, f"killed by signal {-result.returncode}: {result.stderr[-2000:]}"
    for sign in ("MemoryError", "RecursionError", "PanicException", "panicked at"):
        assert sign not in result.stderr, result.stderr[-2000:]
    return result


def refusal(code, **caps):
    """The exception that some lines raise, after ``from manimgx import *``, as "ValueError: its message"."""
    program = (
        "import traceback\nfrom manimgx import *\ntry:\n"
        + textwrap.indent(textwrap.dedent(code), "    ")
        + "\nexcept Exception as error:\n    raise SystemExit(''.join(traceback.format_exception_only(error)))"
    )
    result = capped("-c", program, **caps)
    assert result.returncode == 1, "nothing was refused"
    return result.stderr.strip()

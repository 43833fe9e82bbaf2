"""Ctrl-C and SIGTERM end a command promptly, whatever it is doing."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from manimgx._engine import watchdog

MESSAGE, STATUS = "Interrupted.", 130
_PATIENCE = 1.0
"""Seconds for Python to stop in its own way."""


@contextmanager
def enforced() -> Iterator[None]:
    """End the process, and remove its drafts, if a signal to stop does not soon end this block."""
    if sys.platform == "win32":
        yield
        return
    descriptor = watchdog.start((signal.SIGINT, signal.SIGTERM), _PATIENCE, MESSAGE, STATUS)
    before = signal.set_wakeup_fd(descriptor, warn_on_full_buffer=False)
    os.register_at_fork(after_in_child=_leave_to_parent)
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        os.close(descriptor)


def _leave_to_parent() -> None:
    """A scene's pool of processes is ended by SIGTERM, which must not count as one for the command."""
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

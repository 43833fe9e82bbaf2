"""Files that take their place only when all of them are whole."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from manimgx._engine import watchdog


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A hidden folder beside `path`. What is in it moves out beside `path` if all goes well, and is removed if not."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EEXIST, "It is a folder or a device", str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    folder = None
    try:
        folder = Path(tempfile.mkdtemp(prefix=".manimgx-", dir=path.parent))
        watchdog.add_draft(folder)
        yield folder
        for file in folder.iterdir():
            os.replace(file, path.parent / file.name)
    except OSError as error:
        # The hidden folder's name would mean nothing to the user.
        if error.filename is None or ".manimgx-" in str(error.filename):
            raise OSError(error.errno, os.strerror(error.errno) if error.errno else str(error), str(path)) from None
        raise
    finally:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
            watchdog.forget_draft(folder)

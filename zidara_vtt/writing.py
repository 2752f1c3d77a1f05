"""Writing a file whole or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from zidara_vtt.errors import FileError

# Told the share that is done, from 0 to 1. It stops the work by raising.
Progress = Callable[[float], None]
SCRATCH = ".zidara-{}.tmp"


def unwatched(done: float) -> None:
    """The `Progress` of work that nobody follows."""


@contextmanager
def replacing(path: Path, progress: Progress = unwatched) -> Iterator[Path]:
    """Yields a path in a scratch folder. What is written there replaces `path` if all goes well."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".export-", ignore_cleanup_errors=True) as folder:
            scratch = Path(folder, "whole" + path.suffix.lower())
            yield scratch
            progress(1)
            scratch.replace(path)
    except OSError as error:
        raise FileError(f"{path} can't be written: {(error.strerror or str(error)).lower()}.") from error


@contextmanager
def never_replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path. What is written there gets the name whole, or it raises FileExistsError."""
    scratch = path.with_name(SCRATCH.format(os.urandom(8).hex()))
    try:
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        try:
            # A rename would overwrite.
            os.link(scratch, path)
        except OSError:
            # Either the name is taken, or this is a disk without links.
            if os.path.lexists(path):
                raise FileExistsError(path) from None
            scratch.rename(path)
    finally:
        with suppress(OSError):
            scratch.unlink()

"""Writing a file whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from zidara_vtt.errors import FileError

# Told the share that is done, from 0 to 1. It stops the work by raising.
Progress = Callable[[float], None]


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

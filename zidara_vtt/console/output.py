"""Lines on standard output and standard error, whatever those are connected to."""

import os
import re
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from io import TextIOWrapper
from pathlib import Path

from zidara_vtt import __version__
from zidara_vtt.errors import UserError

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def prepare() -> None:
    """A name that the console can't encode is spelled out in escapes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def speaks_unicode() -> bool:
    return str(getattr(sys.stdout, "encoding", "")).lower().startswith("utf")


def one_line(text: str) -> str:
    """Users' text can hold line breaks, and file names anything at all."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else ascii(found[0])[1:-1], text)


def say(text: str) -> None:
    """Print and flush, so that whoever reads can rely on the line at once."""
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes once more as it exits, and would complain in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise UserError(f"Stopped, because standard output can't be written to: {error.strerror}.") from None


def complain(message: str) -> None:
    """At most two lines: the cause, and perhaps the cure."""
    # A windowed build has no standard error, and print would fall back on standard output.
    if sys.stderr is not None:
        with suppress(OSError):
            print(
                "zidara-vtt:", "\n".join(map(one_line, message.split("\n", 1))), file=sys.stderr, flush=True
            )


def report_unexpected(error: Exception, campaign: Path | None) -> None:
    if isinstance(error, OSError) and error.filename and error.strerror:
        complain(f"{error.filename}: {error.strerror}.")
        return
    where = f" with {campaign}" if campaign else ""
    cause = one_line(f"{type(error).__name__}: {error}")[:200]
    log = _log(error)
    complain(
        f"Something unexpected went wrong{where} ({cause})." + (f"\nThe details are in {log}" if log else "")
    )


def _log(error: Exception) -> Path | None:
    # The error may be that a library is missing, and the folders need one.
    with suppress(OSError, ImportError):
        from zidara_vtt.folders import folder

        path = folder("logs") / "command-line.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} version {__version__} {sys.argv[1:]}\n")
            traceback.print_exception(error, file=log)
        return path
    return None

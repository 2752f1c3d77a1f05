"""Has SVG and PDF drawn by another process: a few lines of either can take hours, or all the memory."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait

import pyvips
from msgspec import Struct, convert

from zidara_vtt import drawer, limits
from zidara_vtt.errors import FileError
from zidara_vtt.formats.progress import check


class Drawn(Struct):
    """`fault` is "damaged" or "locked", if it can't be opened."""

    fault: str = ""
    pages: int = 0
    size: tuple[int, int] | None = None
    image: object = None


def draw(kind: str, data: bytes, name: str, **wishes: int) -> Drawn:
    sketch_seconds = limits.SKETCH_SECONDS + len(data) // 10**6
    job = {"kind": kind, "limits": (sketch_seconds, limits.DRAWING_SECONDS, limits.DRAWING_MB), **wishes}
    try:
        code, answer = _run(json.dumps(job).encode() + b"\n" + data)
    except OSError as error:
        raise FileError(f"{name} can't be drawn: {error.strerror or error}.") from None
    passed = {
        drawer.SLOW_TO_SKETCH: f"{sketch_seconds} seconds to draw even as a thumbnail",
        drawer.TOO_SLOW: f"{limits.DRAWING_SECONDS} seconds to draw",
        drawer.TOO_LARGE: f"{limits.DRAWING_MB:,} MB of memory to draw",
    }
    if code in passed:
        raise FileError(f"{name} takes more than the limit of {passed[code]}. Save it as a picture.")
    if code:
        raise FileError(f"{name} can't be drawn: the program that draws {kind} failed on it.")
    start = answer.index(b"\n") + 1
    drawn = convert(json.loads(answer[:start]), Drawn)
    if drawn.size:
        pixels = pyvips.Image.new_from_memory(memoryview(answer)[start:], *drawn.size, 3, "uchar")
        drawn.image = pixels.copy(interpretation="srgb")
    return drawn


def _run(given: bytes) -> tuple[int, bytes]:
    # -P keeps the working folder, which may have come with the map, from supplying modules.
    arguments = [drawer.FLAG] if getattr(sys, "frozen", False) else ["-P", drawer.__file__]
    with (
        subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        talk = pool.submit(process.communicate, given)
        try:
            while not wait([talk], 0.05).done:
                check()
        finally:
            process.kill()
        answer = talk.result()[0]
    return process.returncode, answer

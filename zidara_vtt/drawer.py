"""A program of its own that draws one SVG or one page of a PDF, and ends itself if that costs too much.

It reads a line of JSON and then the file. It writes a line of JSON and then rows of red, green and blue.
It is started for every page, so it imports nothing of ours.
"""

import json
import os
import re
import time
from dataclasses import dataclass
from math import ceil, inf, sqrt
from threading import Thread
from typing import Any

FLAG = "--draw-apart"
TOO_SLOW, TOO_LARGE, SLOW_TO_SKETCH = 71, 72, 73
_SKETCH_PX = 200
_LETTERED = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="9">a</text></svg>'
_SVG_SIDE_PX = (2_000, 8_000)
_EMBEDDED = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=\s]{200}[^\"'<>)]*")
_USUAL_DPI = 200
_USUAL_SIDE_PX = (2_000, 8_000)
_LONGEST_SIDE_PX = 12_000
_POINTS_AN_INCH = 72
_Drawn = tuple[dict[str, Any], Any]


@dataclass
class _Watch:
    """A small sketch comes first and gets little time, so that what would take hours is refused early."""

    sketch_seconds: float
    seconds: float
    megabytes: float
    sketch_ends: float = inf

    def begin_sketch(self) -> None:
        self.sketch_ends = time.process_time() + self.sketch_seconds

    def end_sketch(self) -> None:
        self.sketch_ends = inf

    def run(self) -> None:
        """By the processor's time, so that a busy machine refuses no more than an idle one."""
        import psutil

        own = psutil.Process()
        while (spent := time.process_time()) < self.seconds:
            if own.memory_info().rss > self.megabytes * 10**6:
                os._exit(TOO_LARGE)
            if spent > self.sketch_ends:
                os._exit(SLOW_TO_SKETCH)
            time.sleep(0.02)
        os._exit(TOO_SLOW)


def _svg(data: bytes, watch: _Watch) -> _Drawn:
    """From memory, where the renderer can follow no link to a file or a host."""
    import pyvips

    def load(scale: float, text: bytes = data) -> pyvips.Image:
        # The parser's own limits would refuse a large embedded picture.
        return pyvips.Image.svgload_buffer(text, scale=scale, unlimited=True)

    try:
        if b"text" in data:
            # The first lettering on a computer can take long, to list its fonts.
            pyvips.Image.svgload_buffer(_LETTERED).avg()
        watch.begin_sketch()
        natural = load(1)
        side = max(natural.width, natural.height)
        # No side may come out at nothing. Embedded pictures cost as much at any size, so they are left out.
        load(max(_SKETCH_PX / side, 1 / min(natural.width, natural.height)), _EMBEDDED.sub(b"", data)).avg()
        watch.end_sketch()
        # A whole multiple keeps lines that were sharp on pixels sharp.
        image = load(min(ceil(_SVG_SIDE_PX[0] / side), _SVG_SIDE_PX[1] / side))
        pixels = image.flatten(background=255).cast("uchar").write_to_memory()
    except pyvips.Error:
        return {"fault": "damaged"}, b""
    return {"size": (image.width, image.height)}, pixels


def _pdf(data: bytes, watch: _Watch, page: int = 0, side_px: int = 0) -> _Drawn:
    """Without a page that it has, it is only counted. No form is set up, so no script in it runs."""
    import pypdfium2

    watch.begin_sketch()
    try:
        document = pypdfium2.PdfDocument(data)
        if not 1 <= page <= len(document):
            return {"pages": len(document)}, b""
        sheet = document[page - 1]
        if not side_px:
            sheet.render(scale=_SKETCH_PX / max(sheet.get_size()))
            watch.end_sketch()
        scale = side_px / max(sheet.get_size()) if side_px else _scale(sheet)
        # The size is rounded up, and a hair too much would stretch the page by a pixel.
        bitmap = sheet.render(
            scale=scale * (1 - 1e-9), rev_byteorder=True, force_bitmap_format=pypdfium2.raw.FPDFBitmap_BGR
        )
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return {"fault": "locked" if locked else "damaged"}, b""
    return {"pages": len(document), "size": (bitmap.width, bitmap.height)}, bitmap.buffer


def _scale(sheet: Any) -> float:
    """Pixels to a point: the usual, or those of a finer picture that fills much of the page."""
    import pypdfium2

    width, height = sheet.get_size()
    side = max(width, height)
    scale = min(max(_USUAL_DPI / _POINTS_AN_INCH, _USUAL_SIDE_PX[0] / side), _USUAL_SIDE_PX[1] / side)
    for picture in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
        left, bottom, right, top = picture.get_bounds()
        if (area := (right - left) * (top - bottom)) > width * height / 4:
            across, down = picture.get_px_size()
            scale = max(scale, sqrt(across * down / area))
    return float(min(scale, _LONGEST_SIDE_PX / side))


def main() -> int:
    # By number, because a program without a console has no sys.stdin.
    with open(0, "rb", closefd=False) as source, open(1, "wb", closefd=False) as result:
        job = json.loads(source.readline())
        watch = _Watch(*job.pop("limits"))
        Thread(target=watch.run, daemon=True).start()
        facts, pixels = (_svg if job.pop("kind") == "SVG" else _pdf)(source.read(), watch, **job)
        result.write(json.dumps(facts).encode() + b"\n")
        result.write(pixels)
    return 0


if __name__ == "__main__":
    main()

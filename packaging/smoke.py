"""Uses an installed program as a GM would, so that whatever was left out of its bundle shows.

    python3 packaging/smoke.py [--folder FOLDER] -- PROGRAM...

PROGRAM is the command that starts it, such as `zidara-vtt` or `wine zidara-vtt.exe`. It runs in FOLDER,
which keeps the campaigns and screenshots. The windows need a display, or QT_QPA_PLATFORM=offscreen.
"""

import json
import re
import struct
import subprocess
import sys
import zlib
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from product import COMMAND, ROOT, VERSION

CAMPAIGN = "Château d'Été.zidara"
LARGE, CELL = (8000, 6000), 100
_PATIENCE_S = 600
# A blank window packs into less than half of this.
_DRAWN_BYTES = 30_000
# The colour of the bars for stakes that are won, and more of it than their key takes.
_BAR_COLOUR, _BAR_PIXELS = bytes.fromhex("3fc0a6"), 2000


@dataclass(frozen=True)
class Program:
    command: list[str]
    folder: Path

    def attempt(self, *arguments: str, given: bytes = b"") -> tuple[int, str, str]:
        done = subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            input=given,
            capture_output=True,
            timeout=_PATIENCE_S,
        )
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")

    def __call__(self, *arguments: str, given: bytes = b"") -> str:
        code, printed, complained = self.attempt(*arguments, given=given)
        # Qt carries on after an error in a slot or in painting.
        if code or "Traceback" in complained:
            sys.exit(f"Failed with {code}: {COMMAND} {' '.join(arguments)}\n{printed}{complained}")
        return printed


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--folder", type=Path, help="by default, a temporary one")
    parser.add_argument("program", metavar="PROGRAM", nargs="+")
    args = parser.parse_args()
    with TemporaryDirectory() as temporary:
        program = Program(args.program, args.folder or Path(temporary))
        program.folder.mkdir(parents=True, exist_ok=True)
        demand(program("--version").split() == [COMMAND, VERSION], f"it says that it is version {VERSION}")
        for example in examples(program):
            play_example(program, example)
        rehearse(program)
        import_and_export(program)


def demand(met: object, what: str) -> None:
    if not met:
        sys.exit(f"It is not true that {what}.")
    print(f"ok: {what}", flush=True)


def examples(program: Program) -> list[str]:
    """The program names them when it is asked for one that it lacks."""
    _, _, complained = program.attempt("new", "none.zidara", "--example", "?")
    listed = re.search(r"It has (.+)\.", complained)
    if listed is None or listed[1] == "none":
        sys.exit(f"The program named no examples. It said: {complained}")
    return re.split(", | and ", listed[1])


def play_example(program: Program, example: str) -> None:
    campaign = f"{example}.zidara"
    program("new", campaign, "--example", example)
    demand(is_drawn(program, campaign, example), f"{example} opens in both windows")
    start = program("info", campaign, "--json")
    actions = (ROOT / "resources" / "examples" / f"{example}.play.jsonl").read_bytes()
    steps = len(program("play", campaign, "-", given=actions).splitlines())
    demand(steps and program("info", campaign, "--json") != start, f"{example} plays its {steps} actions")
    program("check", campaign)


def rehearse(program: Program) -> None:
    program("new", campaign := "rehearsed.zidara", "--example", "vane-manor")
    asked = ("rehearse", campaign, "--runs", "60", "--json")
    alone = json.loads(program(*asked, "--workers", "1"))
    demand(sum(alone["rounds"].values()) == 60 and any(alone["stakes"].values()), "it rehearses the manor")
    # If a worker can't start, the program plays its runs itself, and only standard error tells.
    code, printed, complained = program.attempt(*asked, "--workers", "2")
    demand(not code and json.loads(printed) == alone, "two workers come to the same result")
    demand("without workers" not in complained and "Traceback" not in complained, "its workers start")
    program(*asked, "--challenge", "Maid=6", "--plot", "plots.png")
    drawn = sum(row.count(_BAR_COLOUR) for row in png_rows((program.folder / "plots.png").read_bytes()))
    demand(drawn > _BAR_PIXELS, "it plots the rehearsal")
    odds = json.loads(program("odds", "zidara", "dice=d8", "against=d6", "--json"))
    demand(odds["win"] == "9/16", "it works out odds")


def import_and_export(program: Program) -> None:
    (program.folder / "grande carte.png").write_bytes(gridded_png())
    (program.folder / "plan.pdf").write_bytes(one_page_pdf())
    program("import", CAMPAIGN, "grande carte.png", "plan.pdf")
    picture, page = json.loads(program("info", CAMPAIGN, "--json"))["scenes"]
    found = picture["image_px"] == list(LARGE) and round(picture["grid"]["cell_px"]) == CELL
    demand(found, f"a picture of {LARGE[0]} by {LARGE[1]} imports, with its grid")
    demand(page["image_px"], "a PDF imports")
    demand(is_drawn(program, CAMPAIGN, "imported"), "the large picture opens in both windows")
    for kind, start in {"jpg": b"\xff\xd8", "pdf": b"%PDF", "uvtt": b"{"}.items():
        program("export", CAMPAIGN, out := f"export.{kind}", "--scene", page["name"], "--cell", "20")
        demand((program.folder / out).read_bytes().startswith(start), f"it exports a .{kind}")
    program("check", CAMPAIGN)


def is_drawn(program: Program, campaign: str, shots: str) -> bool:
    program(campaign, "--screenshot", shots)
    files = [program.folder / shots / name for name in ("gm.png", "player.png")]
    return all(file.stat().st_size > _DRAWN_BYTES for file in files)


def png_rows(png: bytes) -> Iterator[bytearray]:
    """Of an RGB or RGBA picture as Qt writes it. This script runs where no library is installed."""
    width, _, _, kind = struct.unpack_from(">2I2B", png, 16)
    step, packed, at = 4 if kind == 6 else 3, b"", 8
    while at < len(png):
        size, name = struct.unpack_from(">I4s", png, at)
        packed += png[at + 8 : at + 8 + size] if name == b"IDAT" else b""
        at += size + 12
    data, length = zlib.decompress(packed), width * step
    above = bytearray(step + length)
    for start in range(0, len(data), length + 1):
        method, row = data[start], bytearray(step) + data[start + 1 : start + 1 + length]
        for x in range(step, len(row)):
            left, up, corner = row[x - step], above[x], above[x - step]
            if method == 4:
                guess = min(left, up, corner, key=lambda near: abs(left + up - corner - near))
            else:
                guess = (0, left, up, (left + up) // 2)[method]
            row[x] = (row[x] + guess) & 255
        yield (above := row)


def gridded_png() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    (width, height), ink, packer, packed = LARGE, b"\x30\x28\x20", zlib.compressobj(1), []
    for down in range(height // CELL):
        floors = (bytes((150 + x * down % 40, 140 + x % 50, 90 + down)) for x in range(width // CELL))
        row = b"".join(ink * 3 + floor * (CELL - 3) for floor in floors)
        packed.append(packer.compress((b"\0" + ink * width) * 3 + (b"\0" + row) * (CELL - 3)))
    header = chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", b"".join(packed) + packer.flush())
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def one_page_pdf() -> bytes:
    drawing = b"0.8 0.7 0.5 rg 36 36 360 216 re B 0.2 0.4 0.7 rg 108 72 144 108 re B"
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 432 288]/Resources<<>>/Contents 4 0 R>>",
        b"<</Length %d>>\nstream\n%s\nendstream" % (len(drawing), drawing),
    )
    body, index = b"%PDF-1.4\n", b"xref\n0 5\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, each)
    return body + index + b"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(body)


if __name__ == "__main__":
    main()

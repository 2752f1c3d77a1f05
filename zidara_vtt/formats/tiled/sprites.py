"""Small pictures as arrays, and laying them over one another."""

import numpy as np
import pyvips
from numpy.typing import NDArray

from zidara_vtt import limits
from zidara_vtt.formats.imported import Unreadable

# Rows of red, green, blue and alpha, the colours multiplied by alpha.
Pixels = NDArray[np.uint8]
Tint = tuple[float, float, float, float]
WHITE: Tint = (255, 255, 255, 255)
_ROWS_AT_ONCE = 512


def rgba(colour: str) -> Tint:
    *alpha, red, green, blue = bytes.fromhex(colour.lstrip("#") or "ffffff")
    return red, green, blue, alpha[0] if alpha else 255


def require_room(width: float, height: float, what: str) -> None:
    if width * height > limits.TILED_PIXELS:
        size = f"{width:,.0f} × {height:,.0f} px"
        raise Unreadable(
            f"{what} would be {size}, and the limit is {limits.TILED_PIXELS // 10**6} million pixels"
        )


def in_vips(pixels: Pixels) -> pyvips.Image:
    return pyvips.Image.new_from_memory(np.ascontiguousarray(pixels).data, *pixels.shape[1::-1], 4, "uchar")


def from_vips(image: pyvips.Image) -> Pixels:
    return np.frombuffer(image.cast("uchar").write_to_memory(), np.uint8).reshape(-1, image.width, 4)


def tinted(pixels: Pixels, tint: Tint) -> Pixels:
    if tint == WHITE:
        return pixels
    factors = [*(channel * tint[3] / 255**2 for channel in tint[:3]), tint[3] / 255]
    return from_vips(in_vips(pixels).linear(factors, [0.5] * 4))


def resized(pixels: Pixels, width: float, height: float) -> Pixels:
    width, height = max(round(width), 1), max(round(height), 1)
    if (height, width) == pixels.shape[:2]:
        return pixels
    require_room(width, height, "a stretched tile")
    across, down = width / pixels.shape[1], height / pixels.shape[0]
    kernel = "nearest" if min(across, down) >= 1 else "linear"
    return from_vips(in_vips(pixels).resize(across, vscale=down, kernel=kernel))


def turned(pixels: Pixels, degrees: float) -> Pixels:
    """Clockwise, about its middle."""
    if degrees % 90 == 0:
        return np.rot90(pixels, -int(degrees // 90))
    diagonal = np.hypot(*pixels.shape[:2])
    require_room(diagonal, diagonal, "a turned tile")
    return from_vips(in_vips(pixels).rotate(degrees))


def lay(canvas: Pixels, pixels: Pixels, x: int, y: int, *, opaque: bool) -> None:
    left, right = max(x, 0), min(x + pixels.shape[1], canvas.shape[1])
    bottom = min(y + pixels.shape[0], canvas.shape[0])
    for top in range(max(y, 0), bottom if left < right else 0, _ROWS_AT_ONCE):
        end = min(top + _ROWS_AT_ONCE, bottom)
        under, over = canvas[top:end, left:right], pixels[top - y : end - y, left - x : right - x]
        if opaque:
            under[...] = over
        else:
            under[...] = np.minimum(
                over + (under * (255 - over[..., 3:]).astype(np.uint16) + 127) // 255, 255
            )

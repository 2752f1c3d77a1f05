"""Checked field types, shared by records and actions."""

from typing import Annotated

from msgspec import Meta

from zidara_vtt import limits

# Control characters are kept out: `veil` uses them as markers.
Name = Annotated[str, Meta(max_length=200, pattern=r"^(?=.*\S)[^\x00-\x1f]+\Z")]
Text = Annotated[str, Meta(max_length=20_000, pattern=r"^[^\x00-\x08\x0b-\x1f]*\Z")]
Prose = Annotated[str, Meta(max_length=500_000, pattern=r"^[^\x00-\x08\x0b-\x1f]*\Z")]
Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Position = tuple[Coordinate, Coordinate]
_Index = Annotated[int, Meta(ge=-100_000, le=100_000)]
Square = tuple[_Index, _Index]
Count = Annotated[int, Meta(ge=0, le=9_999)]
TokenSize = Annotated[int, Meta(ge=1, le=12)]
MapSide = Annotated[int, Meta(ge=1, le=limits.MAP_CELLS)]
# Scripts name things; the windows use ids, which stay unambiguous.
Ref = int | str

"""The colours of each style of map."""

from dataclasses import dataclass

from zidara_vtt.render import theme
from zidara_vtt.views.drawing import MapStyle


@dataclass(frozen=True)
class Palette:
    """`paper` is a sheet with no floor on it yet. With no `hatch`, rock is left bare."""

    ink: str
    wood: str
    dark_wood: str
    stone: str
    metal: str
    cloth: str
    leaf: str
    flame: str
    water: str
    linen: str
    floor: str
    paper: str
    rock: str
    band: str
    hatch: str
    wall: str
    shadow: str
    grid: str
    ripple: str
    rough: str
    letters: str
    pens: tuple[str, str, str]

    def pen(self, colour: str) -> str:
        return dict(zip(("red", "blue", "green"), self.pens, strict=True)).get(colour, self.wall)


INK = Palette(
    ink=theme.INK, wood="#dfc69c", dark_wood="#b48f5e", stone="#ddd7c8", metal="#8d8a84", cloth="#b8675a",
    leaf="#b4c291", flame="#f2b14b", water="#c3dadf", floor="#faf5e8", rock="#e8e0cc", band="#d8ceb5",
    hatch="#3d372e", wall=theme.INK, shadow="#243c2d14", grid="#3a1e1c19", ripple="#6b98a6", rough="#ece2c8",
    letters="#4d463b",
    linen="#fdfaf1", paper=theme.PAPER, pens=("#b93522", "#27589f", "#2c7443"),
)  # fmt: skip
_DARK = Palette(
    ink="#0e1014", wood="#93744c", dark_wood="#66502f", stone="#7d8494", metal="#aab0bb", cloth="#944b47",
    leaf="#4c6b49", flame="#f5ae3d", water="#234a60", floor="#383d49", rock="#0f1116", band="#1a1d25",
    hatch="#69728a", wall="#d6d0c0", shadow="#50000000", grid="#28ffffff", ripple="#5a97b3", rough="#45454b",
    letters="#e4dfd1",
    linen="#c9c4b6", paper="#23272f", pens=("#ff8571", "#80b6f5", "#7cd39a"),
)  # fmt: skip
_PLAIN = Palette(
    ink="#333333", wood="white", dark_wood="white", stone="white", metal="white", cloth="white",
    leaf="white", flame="white", water="white", floor="white", rock="white", band="white",
    hatch="", wall="#222222", shadow="transparent", grid="#38000000", ripple="#777777", rough="white",
    letters="#222222",
    linen="white", paper="white", pens=INK.pens,
)  # fmt: skip
PALETTES: dict[MapStyle, Palette] = {"ink": INK, "dark": _DARK, "plain": _PLAIN}

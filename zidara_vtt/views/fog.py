"""The fog over a map, for either window."""

from msgspec import Struct

from zidara_vtt.geometry.floor import Island


class FogView(Struct, frozen=True):
    """All is fog but what is `clear`, and what is `dim` because it is only remembered.

    `rock` is for the GM: where a drawn map has nothing for the fog to hide.
    """

    clear: tuple[Island, ...] = ()
    dim: tuple[Island, ...] = ()
    rock: tuple[Island, ...] = ()

"""Parts made of parts: pips, clocks, tick boxes and the like. Without `make`, they are only shown."""

from collections.abc import Callable, Sequence
from typing import Literal

from zidara_vtt.render import theme
from zidara_vtt.ui.widgets.cards.acts import Act, Send
from zidara_vtt.ui.widgets.cards.layout import Column, Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Mark, Text

Make = Callable[[int], object] | None
# So few pips are counted at a glance, if they keep to one line.
_UNBROKEN = 6


def count_to(place: int, value: int, make: Make) -> Send | None:
    """A click fills up to this place, or empties it if it is the last one filled."""
    return Send(make(place - 1 if place == value else place)) if make else None


def pips(
    name: str,
    value: int,
    most: int,
    colour: str,
    make: Make = None,
    *,
    shape: Literal["round", "diamond", "box"] = "round",
    size: float = 13,
) -> Part:
    """Their keys are like "aura:3"."""
    return (Row if most <= _UNBROKEN else Flow)(
        [
            Mark(
                shape,
                "full" if place <= value else "empty",
                colour,
                size=size,
                key=f"{name.lower()}:{place}",
                tip=f"{name} {value} of {most}",
                click=count_to(place, value, make),
            )
            for place in range(1, max(most, value) + 1)
        ],
        gap=0,
    )


def clock(
    sizes: Sequence[int], now: int, make: Make = None, *, size: float = 28, passed: bool = True
) -> Part:
    """Its dice from first to last, with the present one large. Their keys are like "clock:6"."""
    return Row(
        [
            Die(
                sides,
                theme.GOLD if sides == now else theme.MUTED if sides < now else theme.FAINT,
                dashed=sides > now,
                size=size if sides == now else size * 0.75,
                key=f"clock:{sides}",
                tip=f"The clock stands at d{sides}" if sides == now else f"Set the clock to d{sides}",
                click=Send(make(sides)) if make and sides != now else None,
            )
            for sides in sizes
            if passed or sides <= now
        ],
        gap=1,
    )


def captioned(part: Part, caption: str, size: int = 10) -> Part:
    return Column([part, Text(caption, theme.MUTED, size)], gap=0, centred=True)


def heading(text: str) -> Text:
    return Text(text.upper(), theme.MUTED, 11, bold=True)


def switch(text: str, on: bool, key: str, click: Act, tip: str = "") -> Chip:
    """A choice that is on or off."""
    colour, edge = (theme.TEXT, theme.GOLD) if on else (theme.MUTED, theme.LINE)
    return Chip(text, colour, edge=edge, washed=on, icon="check" if on else "", key=key, tip=tip, click=click)


def adder(text: str, key: str, click: Act, tip: str = "") -> Chip:
    return Chip(text, theme.MUTED, edge="", icon="plus", padding=4, key=key, tip=tip, click=click)

"""What can be put over the map on the shared screen."""

from msgspec import Struct


class Page(Struct, frozen=True):
    """Fit for the players as it is. `text` is Markdown: pass names through `escaped`.

    A `portrait` stands beside the title, and a `picture` is as large as the screen allows. Both are hashes.
    """

    title: str
    text: str = ""
    portrait: str = ""
    picture: str = ""


class PageView(Struct, frozen=True):
    """`leaf` counts from 0 through a page that is too long for one screen."""

    page: Page
    leaf: int = 0


class TitleCard(Struct, frozen=True):
    text: str


Shown = PageView | TitleCard

_MARKS = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>&#|~$"})


def escaped(text: str) -> str:
    """One line of Markdown that reads as this text was typed."""
    line = " ".join(text.split()).translate(_MARKS)
    number = len(line) - len(line.lstrip("0123456789"))
    # At the start of a line, these would begin a list or underline a heading.
    opens = line[number : number + 1] in ((".", ")") if number else ("-", "+", "="))
    return f"{line[:number]}\\{line[number:]}" if opens else line

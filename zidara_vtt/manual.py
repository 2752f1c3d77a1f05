"""The manual's pages: the README and docs/, which are bundled with the program."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote, urlsplit

from zidara_vtt.locate import bundled
from zidara_vtt.model.naming import fold

FRONT = "README.md"
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{1,6}) +(.+)$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\]]*)\]\(([^)\s]+)\)")


@dataclass(frozen=True)
class Place:
    """`page` is a path from the README's folder."""

    page: str
    anchor: str = ""

    def follow(self, link: str) -> "Place | None":
        """None if it leads out of the program."""
        url = urlsplit(link)
        page = posixpath.normpath(posixpath.join(posixpath.dirname(self.page), unquote(url.path)))
        if url.scheme or url.netloc or page.startswith(("/", "..")):
            return None
        return Place(page if url.path else self.page, unquote(url.fragment))


@dataclass(frozen=True)
class Section:
    place: Place
    level: int
    title: str
    text: str


def text_of(page: str) -> str:
    return bundled(page).read_text("utf-8")


def links_in(text: str) -> list[str]:
    return [link for _, link in _LINK.findall(re.sub(r"`[^`\n]*`", "", _FENCED.sub("", text)))]


def anchors(titles: Iterable[str]) -> Iterator[str]:
    """As GitHub makes them, so that a link works both there and here."""
    seen: list[str] = []
    for title in titles:
        anchor = re.sub(r"[^\w -]", "", title.strip().lower()).replace(" ", "-")
        yield f"{anchor}-{seen.count(anchor)}" if anchor in seen else anchor
        seen.append(anchor)


@cache
def contents() -> dict[str, list[Section]]:
    """Each page's sections. The pages are in the order of the README's table."""
    if not bundled(FRONT).is_file():
        return {}
    present = sorted(f"docs/{file.name}" for file in bundled("docs").glob("*.md"))
    listed = [link for link in links_in(text_of(FRONT).rpartition("\n## ")[2]) if link in present]
    return {page: _sections(page) for page in dict.fromkeys([FRONT, *listed, *present])}


def search(query: str) -> list[Section]:
    """The sections that hold every word: first those with them in the title, then by how often."""
    words = fold(query).split()

    def rank(section: Section) -> tuple[bool, bool, int]:
        # The list of actions has a heading for nearly every word, and would bury the pages on play.
        for_scripts = section.place.page == "docs/actions.md"
        titled = all(word in fold(section.title) for word in words)
        return for_scripts, not titled, -sum(map(section.text.count, words))

    every = (section for sections in contents().values() for section in sections)
    return sorted((each for each in every if words and all(word in each.text for word in words)), key=rank)


def _sections(page: str) -> list[Section]:
    # A comment in a block of code is no heading.
    text = _FENCED.sub(lambda code: code[0].replace("\n#", "\n #"), text_of(page))
    _, *parts = _HEADING.split(re.sub(r"[*`]", "", _LINK.sub(r"\1", text)))
    marks, titles, bodies = parts[::3], parts[1::3], parts[2::3]
    return [
        Section(Place(page, anchor), len(mark), title, fold(f"{title} {body}"))
        for mark, title, body, anchor in zip(marks, titles, bodies, anchors(titles), strict=True)
    ]

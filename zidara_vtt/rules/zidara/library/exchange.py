"""The library as a file that goes from one campaign to another."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Protocol, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt import limits
from zidara_vtt.errors import FileError, Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.codec import plainly
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted, fold, listing, unused
from zidara_vtt.model.records import Part
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.actions.conditions import define
from zidara_vtt.rules.zidara.actions.threats import StockTelegraph
from zidara_vtt.rules.zidara.library.actions import pick_entry, shelve, stem
from zidara_vtt.rules.zidara.library.entries import Entry, Kept, ThreatEntry, freshened, on_offer
from zidara_vtt.rules.zidara.records.conditions import ConditionKind, OwnCondition
from zidara_vtt.rules.zidara.starters import kinds

T = TypeVar("T", Entry, ConditionKind)
SUFFIX = ".zidara-library"
NOTHING_KEPT = "The library has nothing of your own to write. Keep a threat or a character first."
FORMAT, VERSION = "zidara-library", 1
_LIMITED = Meta(max_length=limits.LIBRARY_ENTRIES)


class Files(Protocol):
    """The rules touch no file or picture themselves. Whoever plays an action lends them these."""

    @property
    def state(self) -> Reader: ...

    def read_json(self, file: str, largest_mb: int) -> Any: ...

    def write(self, file: str, data: bytes, *, overwrite: bool) -> None: ...

    def picture(self, picture: str) -> bytes: ...

    def portrait(self, data: bytes, name: str) -> str:
        """Check a picture, and have it ready for an action to use."""


class Library(Part, frozen=True, kw_only=True):
    """In a file, each `portrait` is the picture itself, in Base64."""

    format: str
    version: int
    entries: Annotated[tuple[Entry, ...], _LIMITED] = ()
    conditions: Annotated[tuple[ConditionKind, ...], _LIMITED] = ()


def _library_in(document: Any, file: str) -> Library:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FileError(f'{file} is not a library: it doesn\'t say "format": "{FORMAT}".')
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FileError(
            f"{file} is from a newer Zidara VTT: it is version {version}, and this reads {VERSION}."
        )
    try:
        library = msgspec.convert(document, Library)
        msgspec.json.encode(library)
    except msgspec.ValidationError as error:
        raise FileError(f"{file} can't be read as a library: {plainly(error)}.") from None
    except UnicodeEncodeError:
        raise FileError(f"{file} holds something that is not a character.") from None
    if library.version != VERSION:
        raise FileError(f"{file} gives its version as {library.version}, and there is no such version.")
    return library


def _unpacked(entry: Entry, file: str, files: Files) -> Entry:
    if not entry.portrait:
        return entry
    what = f"In {file}, the portrait of {entry.name}"
    try:
        data = b64decode("".join(entry.portrait.split()), validate=True)
    except ValueError:
        raise FileError(f"{what} is not written in Base64.") from None
    return replace(entry, portrait=files.portrait(data, what))


def _merge(new: Sequence[T], old: Sequence[T], add: Callable[[T], object]) -> tuple[int, dict[str, str]]:
    """How many were added, and the new names of those whose own were taken. A twin is not added again."""
    families: dict[str, list[T]] = {}
    for each in old:
        families.setdefault(fold(stem(each.name)), []).append(each)
    added, renamed = 0, {}
    for each in new:
        family = families.setdefault(fold(stem(each.name)), [])
        twins = [other for other in family if replace(other, name=each.name) == each]
        name = twins[0].name if twins else unused(each.name, (other.name for other in family))
        if not twins:
            family.append(replace(each, name=name))
            add(family[-1])
            added += 1
        if fold(name) != fold(each.name):
            renamed[each.name] = name
    return added, renamed


def _following(entry: Entry, renamed: dict[str, str]) -> Entry:
    """Stock telegraphs name conditions, so they follow one that is renamed."""
    names = {fold(old): new for old, new in renamed.items()}

    def follow(stock: StockTelegraph) -> StockTelegraph:
        effect = stock.effect
        if effect is None or effect.kind not in ("condition", "break"):
            return stock
        return replace(stock, effect=replace(effect, name=names.get(fold(effect.name), effect.name)))

    return replace(entry, stock=tuple(map(follow, entry.stock))) if isinstance(entry, ThreatEntry) else entry


class ImportLibrary(Action, frozen=True, kw_only=True, tag="import_library"):
    """Add all of a library `file` to this campaign's, or nothing if any of it is wrong; or add `entries` and
    `conditions` given here. What is already there is left out, and a name that is taken gets a number."""

    file: str = ""
    entries: Annotated[tuple[Entry, ...], _LIMITED] = ()
    conditions: Annotated[tuple[ConditionKind, ...], _LIMITED] = ()

    def with_files(self, files: Files) -> "ImportLibrary":
        if not self.file:
            return self
        library = _library_in(files.read_json(self.file, limits.LIBRARY_MB), self.file)
        if not (library.entries or library.conditions):
            raise FileError(f"{self.file} is an empty library.")
        entries = (*self.entries, *(_unpacked(entry, self.file, files) for entry in library.entries))
        return replace(self, file="", entries=entries, conditions=(*self.conditions, *library.conditions))

    def apply(self, draft: Draft) -> None:
        if self.file:
            raise Refusal(f"{self.file} has not been read: files can't be reached from here.")
        conditions, renamed = _merge(self.conditions, kinds(draft), lambda kind: define(draft, kind))
        fresh: list[Entry] = []
        for entry in self.entries:
            try:
                fresh.append(_following(freshened(entry), renamed))
            except Refusal as error:
                raise Refusal(f"Nothing was added to the library, because of {entry.name}. {error}") from None
        entries, apart = _merge(fresh, on_offer(draft), lambda entry: shelve(draft, entry))
        if not entries + conditions:
            raise Refusal("The library already has all of that.")
        clashes = [f"{old} is here as {new}" for old, new in (*renamed.items(), *apart.items())]
        clashes[5:] = [f"{len(clashes) - 5} more have new names"] * (len(clashes) > 5)
        apart_words = f" {listing(clashes)}." if clashes else ""
        draft.note(f"Added {_tally(entries, conditions)} to the library.{apart_words}")


def _tally(entries: int, conditions: int) -> str:
    counts = [
        counted(entries, "entry", "entries") * bool(entries),
        counted(conditions, "condition") * bool(conditions),
    ]
    return listing([count for count in counts if count])


class ExportLibrary(Action, frozen=True, kw_only=True, tag="export_library"):
    """Write the campaign's own threats, characters and conditions to a library `file`, portraits included.
    With `only`, write those threats and characters, and the conditions that they place. A file that exists
    is kept unless you say `overwrite`. Its name ends in `.zidara-library`, or if it is new, `.json`."""

    file: str
    only: tuple[str, ...] = ()
    overwrite: bool = False

    def with_files(self, files: Files) -> "ExportLibrary":
        # A list of actions may come from a stranger, and must not write over a program or its settings.
        if not self.file.lower().endswith(SUFFIX) and (
            self.overwrite or not self.file.lower().endswith(".json")
        ):
            raise Refusal(f"The name of a library file ends in {SUFFIX}, and {self.file} doesn't.")
        entries = [kept.entry for kept in files.state.all(Kept)]
        conditions = [own.kind for own in files.state.all(OwnCondition)]
        if self.only:
            entries = [pick_entry(on_offer(files.state), name) for name in self.only]
            stock = [stock for entry in entries if isinstance(entry, ThreatEntry) for stock in entry.stock]
            placed = {fold(each.effect.name) for each in stock if each.effect}
            conditions = [kind for kind in conditions if fold(kind.name) in placed]
        if not (entries or conditions):
            raise Refusal(NOTHING_KEPT)
        if max(len(entries), len(conditions)) > limits.LIBRARY_ENTRIES:
            raise Refusal(
                f"A library file holds {limits.LIBRARY_ENTRIES:,} entries at most. Write some of them."
            )
        packed = tuple(
            replace(entry, portrait=entry.portrait and b64encode(files.picture(entry.portrait)).decode())
            for entry in entries
        )
        library = Library(format=FORMAT, version=VERSION, entries=packed, conditions=tuple(conditions))
        files.write(
            self.file, msgspec.json.format(msgspec.json.encode(library)) + b"\n", overwrite=self.overwrite
        )
        return replace(self, file="")

    def apply(self, draft: Draft) -> None:
        if self.file:
            raise Refusal(f"{self.file} has not been written: files can't be reached from here.")
        draft.note("Wrote a library file.")


ACTIONS = (ImportLibrary, ExportLibrary)

"""Which version of a campaign a file holds. A count alone can't tell two laptops' tenth actions apart."""

from dataclasses import dataclass

_REMEMBERED = 20


@dataclass(frozen=True)
class Version:
    """`writers` has "name:revision" for the last write of each recent opening, newest first."""

    revision: int
    writers: str

    def written_by(self, writer: str) -> "Version":
        others = [mark for mark in self.writers.split()[:_REMEMBERED] if not mark.startswith(f"{writer}:")]
        marks = [f"{writer}:{self.revision + 1}", *others]
        return Version(self.revision + 1, " ".join(marks[:_REMEMBERED]))

    def follows(self, older: "Version") -> bool:
        """Whether it was reached by playing on from the other, so that it holds all that the other did."""
        writer = older.writers.partition(":")[0]
        reached = dict(mark.partition(":")[::2] for mark in self.writers.split()[:_REMEMBERED])
        last = reached.get(writer, "") if writer else str(older.revision)
        return self.revision > older.revision and last.isdecimal() and int(last[:20]) >= older.revision

"""What rides on each kind of roll, and its odds in words and plots. Making one counts nothing."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from zidara_vtt.model.naming import counted, listing
from zidara_vtt.model.veil import for_gm, for_players
from zidara_vtt.rules.zidara.dice import dice_name
from zidara_vtt.rules.zidara.odds import blocking
from zidara_vtt.rules.zidara.odds.blocking import Stand
from zidara_vtt.rules.zidara.odds.contest import Contest, Try, mean_wins, verdict, wins
from zidara_vtt.rules.zidara.odds.faces import Hand, TooManyWaysError, joined, remembered, shares, sums
from zidara_vtt.views.odds import Chance, Odds, Wager
from zidara_vtt.views.plots import Ink, Plot, Series

AS_ROLLED, PAYING = "As rolled", "Paying for ties"
A_WIN = "for a win"
LARGEST_FIRST = "A Defender blocks as many blows as they can, the largest dice first."


def series(name: str, values: Sequence[Fraction], ink: Ink) -> Series:
    return Series(name, tuple(map(float, values)), ink)


def rolled_and_paid(rolled: Sequence[Fraction], paid: Sequence[Fraction]) -> tuple[Series, ...]:
    both = series(AS_ROLLED, rolled, "crew"), series(PAYING, paid, "gold")
    return both[:1] if list(rolled) == list(paid) else both


def every_one(count: int) -> str:
    return "both" if count == 2 else f"all {count}"


def _numbers(title: str, *sides: tuple[str, Mapping[int, Fraction], Ink], axis: str = "") -> Plot:
    shown = [number for _, found, _ in sides for number in found]
    numbers = range(min(1, *shown), max(shown) + 1)
    each = (
        Series(name, tuple(float(found[n]) if n in found else None for n in numbers), ink)
        for name, found, ink in sides
    )
    return Plot(title, "bars", tuple(map(str, numbers)), tuple(each), shares=True, axis=axis)


def _hand_name(hand: Hand) -> str:
    return ", ".join(filter(None, (dice_name(hand.dice), f"a {hand.shows}" * bool(hand.shows)))) or "nothing"


def _facing(mine: Hand, theirs: Hand, who: str) -> Plot:
    return _numbers(
        "The number that each side ends on",
        (f"{who}: {_hand_name(mine)}", shares(mine), "crew"),
        (f"Against {_hand_name(theirs)}", shares(theirs), "foe"),
    )


class Counted(Struct, frozen=True):
    """A wager whose odds are counted once for each audience."""

    def odds(self, *, public: bool) -> Odds | None:
        return _odds(self, public)

    def count(self, *, public: bool) -> Odds | None:
        raise NotImplementedError


@remembered
def _odds(wager: Counted, public: bool) -> Odds | None:
    try:
        return wager.count(public=public)
    except TooManyWaysError:
        return None


class Later:
    """A wager that is not even made until it is looked at, which must be while its roll still waits."""

    def __init__(self, make: Callable[[], Wager]) -> None:
        self._make = make

    @cached_property
    def made(self) -> Wager:
        return self._make()

    def odds(self, *, public: bool) -> Odds | None:
        return self.made.odds(public=public)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Later) and (self is other or self.made == other.made)

    def __hash__(self) -> int:
        return hash(self.made)


class Reach(Counted, frozen=True):
    """Dice that nothing opposes. Those of a move are summed, and of an area's the best counts."""

    subject: str
    dice: tuple[Hand, ...]
    summed: bool

    def count(self, *, public: bool) -> Odds:
        found = sums(self.dice) if self.summed else shares(joined(list(self.dice)))
        at_least = {n: sum((s for m, s in found.items() if m >= n), Fraction()) for n in found}
        likely = max(n for n in found if at_least[n] * 2 >= 1)
        words, title = ("{}+ squares", "Squares further") if self.summed else ("size {}+", "The area's size")
        chance = Chance(f"for {words.format(likely)}", at_least[likely])
        return Odds(self.subject, (chance,), (_numbers(title, ("", found, "crew")),))


class RollWager(Counted, frozen=True):
    """`labels` and `known` go with the tries: what each is, and its opposition as the players know it."""

    who: str
    contest: Contest
    labels: tuple[str, ...]
    known: tuple[Hand | None, ...]
    move: tuple[Hand, ...] = ()

    def as_known(self) -> "RollWager":
        old = self.contest
        known = {n: foe for n, foe in enumerate(self.known) if foe is not None}
        used = {die for n in known for die in old.tries[n].dice}
        gone = {die for each in old.tries for die in each.dice} - used
        dice = [place for place in range(len(old.dice)) if place not in gone]
        foes = {old.tries[n].foe: foe for n, foe in known.items()}
        tries = (old.tries[n] for n in known)
        contest = old._replace(
            dice=tuple(old.dice[place] for place in dice),
            foes=tuple(foes.values()),
            tries=tuple(Try(tuple(map(dice.index, t.dice)), list(foes).index(t.foe), t.paid) for t in tries),
        )
        labels = tuple(for_players(self.labels[n]) for n in known)
        return replace(self, contest=contest, labels=labels, known=tuple(known.values()))

    def count(self, *, public: bool) -> Odds | None:
        if public:
            return self.as_known().count(public=False)
        move = Reach(f"{self.who} moves", self.move, summed=True).count(public=False) if self.move else None
        if not self.labels:
            return move
        subject = for_gm(f"{self.who} {listing(list(dict.fromkeys(self.labels)))}")
        chances, plots = self._one() if len(self.labels) == 1 else self._several()
        return Odds(subject, chances, plots + (move.plots if move else ()), self._notes())

    def _one(self) -> tuple[tuple[Chance, ...], tuple[Plot, ...]]:
        contest = self.contest
        win, tie, paid = verdict(contest, 0)
        second = Chance("paying for a tie", paid) if paid > win else Chance("to tie", tie)
        results = Series("", (float(win), float(tie), float(1 - win - tie)), inks=("good", "gold", "foe"))
        return (Chance("to win", win), *[second] * bool(tie)), (
            Plot("How it ends", "rows", ("A win", "A tie", "A miss"), (results,), shares=True),
            _facing(contest.mine(0), contest.foes[0], self.who),
        )

    def _several(self) -> tuple[tuple[Chance, ...], tuple[Plot, ...]]:
        each = self._each_try()
        try:
            rolled, paid = wins(self.contest)
        except TooManyWaysError:
            return (Chance("of them, on average", mean_wins(self.contest) / len(self.labels)),), (each,)
        every = every_one(len(self.labels))
        chances = [Chance(A_WIN, 1 - rolled[0]), Chance(every, rolled[-1])]
        chances += [Chance(f"{every}, paying for ties", paid[-1])] * (paid[-1] > rolled[-1])
        numbers = tuple(map(str, range(len(rolled))))
        spread = Plot("How many win", "bars", numbers, rolled_and_paid(rolled, paid), shares=True)
        return tuple(chances), (each, spread)

    def _each_try(self) -> Plot:
        contest = self.contest
        each = [verdict(contest, n) for n in range(len(self.labels))]
        names = tuple(
            f"{dice_name(contest.mine(n).dice)} {for_gm(words)}".strip()
            for n, words in enumerate(self.labels)
        )
        return Plot(
            "The chance of each",
            "rows",
            names,
            rolled_and_paid([v.win for v in each], [v.paid for v in each]),
            shares=True,
        )

    def _notes(self) -> tuple[str, ...]:
        contest = self.contest
        purse = [
            f"{contest.aura or 'no'} Aura",
            *[counted(contest.free_ties, "free tie")] * bool(contest.free_ties),
        ]
        notes = [f"To pay for ties they have {listing(purse)}, and what their top faces return."]
        notes += ["Hexed: the first win becomes a tie."] * contest.hexed
        if any(
            known not in (None, contest.foes[t.foe])
            for known, t in zip(self.known, contest.tries, strict=True)
        ):
            notes.append("Layered rolls a die for each hidden tag too. The players' odds leave those out.")
        return (*notes, "A further reroll, or a +2, is not counted.")


class DefenceWager(Counted, frozen=True):
    """`names` go with the blows. `known` is the defending roll as the players know it, where that differs."""

    who: str
    stand: Stand
    names: tuple[str, ...]
    known: Hand | None = None

    def count(self, *, public: bool) -> Odds:
        stand = self.stand._replace(rolls=(self.known,)) if public and self.known else self.stand
        found, names = blocking.counts(stand), tuple(dict.fromkeys(self.names))
        subject = f"{listing(list(names))} at {self.who}"
        if len(stand.blows) == 1:
            chances = Chance("stopped", found[0]), Chance("gets through", found[1])
            return Odds(subject, chances, (_facing(stand.rolls[0], stand.blows[0], self.who),))
        numbers = tuple(map(str, range(len(found))))
        plots = [
            Plot("How many blows get through", "bars", numbers, (series("", found, "foe"),), shares=True)
        ]
        if len(names) > 1:
            places = [tuple(n for n, own in enumerate(self.names) if own == name) for name in names]
            each = series("", [blocking.through(stand, which) for which in places], "foe")
            plots.insert(0, Plot("The chance that each gets through", "rows", names, (each,), shares=True))
        chances = Chance("all stopped", found[0]), Chance("all get through", found[-1])
        return Odds(subject, chances, tuple(plots), (LARGEST_FIRST,) * (len(stand.rolls) > 1))


class Rerolls(Counted, frozen=True):
    """Each reroll on offer, by name."""

    offered: tuple[tuple[str, Wager], ...]

    def count(self, *, public: bool) -> Odds | None:
        each = [(name, odds) for name, wager in self.offered if (odds := wager.odds(public=public))]
        if not each:
            return None
        # A reroll is for making every try win; or, where none could and none has won yet, for any win.
        goals = [odds.chances[odds.chances[0].label == A_WIN] for _, odds in each]
        any_win = [odds.chances[0] for _, odds in each]
        if not any(goal.share for goal in goals) and all(goal.share < 1 for goal in any_win):
            goals = any_win
        best = max(range(len(each)), key=lambda n: goals[n].share)
        (name, odds), goal = each[best], goals[best]
        how = "on a reroll" if len(each) == 1 or not goal.share else f"if they {name[0].lower()}{name[1:]}"
        bars = series("", [chance.share for chance in goals], "crew")
        ranks = Plot(
            f"Each reroll: {goal.label}", "rows", tuple(name for name, _ in each), (bars,), shares=True
        )
        plots = (ranks,) * (len(each) > 1 and goal.share > 0) + odds.plots
        return Odds(odds.subject, (Chance(f"{goal.label} {how}", goal.share),), plots, odds.notes)


class Stocking(Counted, frozen=True):
    """The die for what is in each of some places. It is the GM's own business."""

    entries: tuple[str, ...]
    places: int

    def count(self, *, public: bool) -> Odds | None:
        if public:
            return None
        some = 1 - (1 - Fraction(1, len(self.entries))) ** self.places
        names = tuple(f"{face}: {entry.split(',')[0]}" for face, entry in enumerate(self.entries, 1))
        title = "The chance of each" + f", in at least one of {self.places} places" * (self.places > 1)
        plot = Plot(title, "rows", names, (series("", [some] * len(names), "gold"),), shares=True)
        label = "for each entry" + " to come up" * (self.places > 1)
        return Odds("What's in this place?", (Chance(label, some),), (plot,))

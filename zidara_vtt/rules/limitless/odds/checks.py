"""The odds of Checks and Usage dice, alone or thrown together."""

from fractions import Fraction

from msgspec import Struct

from zidara_vtt.rules.limitless.dice import STEPS_DOWN
from zidara_vtt.rules.limitless.gm_views import Hand
from zidara_vtt.rules.limitless.odds.names import by_name
from zidara_vtt.rules.limitless.views import CheckView
from zidara_vtt.views.odds import Chance, Odds, percent
from zidara_vtt.views.plots import Ink, Plot, Series

_WORDS = ("none", "one", "two")
_NAMES = ("No Success", "1 Success", "2 Successes")
_INKS: tuple[Ink, ...] = ("foe", "gold", "good")


def successes(faces: int) -> tuple[Fraction, Fraction, Fraction]:
    """The chances of none, one and two, when so many faces of a d20 succeed."""
    each = Fraction(faces, 20)
    return (1 - each) ** 2, 2 * each * (1 - each), each**2


def of_check(check: CheckView, harder: int = 0) -> tuple[Fraction, Fraction, Fraction]:
    return successes(len(range(check.lowest + harder, check.highest + 1)))


def chances_of(hand: Hand) -> tuple[Chance, ...]:
    """The best outcome first."""
    if hand.check:
        return tuple(map(Chance, _WORDS, of_check(hand.check)))[::-1]
    lost = Fraction(STEPS_DOWN, hand.sides[0])
    return Chance("holds", 1 - lost), Chance("steps down", lost)


class ChecksWager(Struct, frozen=True):
    """`known` are the hands that the players know to be coming. The headline is that of the character in
    `focus`, if they roll."""

    hands: tuple[Hand, ...]
    known: tuple[Hand, ...]
    focus: str = ""

    def odds(self, *, public: bool) -> Odds | None:
        if not (hands := self.known if public else self.hands):
            return None
        # Each character's own action, or else what they do roll.
        leading = {hand.name: hand for hand in sorted(hands, key=lambda hand: hand.leads) if hand.check}
        one = leading.get(self.focus)
        # A headline in full names nobody, so it would be taken for that of whoever is in focus.
        if not self.focus and len(leading) <= 1:
            one = next(iter(leading.values()), hands[0])
        if one:
            subject, chances = f"{one.name}, {one.what}", chances_of(one)
            caption = "Successes" * bool(one.check)
            if one.check and not one.leads:
                subject, caption = one.name, one.what
        else:
            names = dict.fromkeys(hand.name for hand in hands if hand.check)
            chances = by_name({name: 1 - chances_of(leading[name])[-1].share for name in names})
            subject, caption = "Everyone's Checks", "A Success"
        if public:
            return Odds(subject, chances, caption=caption)
        return Odds(subject, chances, self._plots(one), self._notes(), caption)

    def _plots(self, one: Hand | None) -> tuple[Plot, ...]:
        checks = [(f"{hand.name}: {hand.what}", hand.check) for hand in self.hands if hand.check]
        if one and not one.check:
            labels, shares = zip(
                *((c.label.capitalize(), float(c.share)) for c in chances_of(one)), strict=True
            )
            series = Series("", shares, inks=("good", "foe"))
            return (Plot(f"The Usage d{one.sides[0]}", "rows", labels, (series,), shares=True),)
        plots = []
        if one and one.check:
            check = one.check
            harder = [(f"{check.difficulty + more}{' (now)' * (not more)}", more) for more in range(4)]
            columns = [(label, of_check(check, more)) for label, more in harder]
            title = f"{check.stat} {check.score}, as the Difficulty rises"
            plots.append(_plot(title, columns, rows=False))
        if len(checks) > 1:
            plots.append(
                _plot("Every Check", [(label, of_check(check)) for label, check in checks], rows=True)
            )
        return tuple(plots)

    def _notes(self) -> tuple[str, ...]:
        def note(hand: Hand) -> str:
            if (check := hand.check) is None:
                return (
                    f"{hand.name}: {hand.what} steps down in {percent(chances_of(hand)[-1].share)} of rolls."
                )
            why = f" ({check.reasons})" * bool(check.reasons)
            return f"{hand.name}: {hand.what} at Difficulty {check.difficulty}{why}, {check.needs}."

        return tuple(map(note, self.hands))


def _plot(title: str, columns: list[tuple[str, tuple[Fraction, Fraction, Fraction]]], *, rows: bool) -> Plot:
    series = (
        Series(_NAMES[count], tuple(float(shares[count]) for _, shares in columns), _INKS[count])
        for count in (2, 1, 0)
    )
    labels = tuple(label for label, _ in columns)
    return Plot(title, "rows" if rows else "bars", labels, tuple(series), shares=True)

"""The moves that roll, and what follows from each band."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.avatar.play import balance, harm
from zidara_vtt.rules.avatar.play.rolling import add_bonus
from zidara_vtt.rules.avatar.play.table import called, leave_to_gm, say
from zidara_vtt.rules.avatar.records import Actor, Bonus, Character
from zidara_vtt.rules.avatar.terms import Band, MoveName, Stat


@dataclass(frozen=True)
class Made:
    """A move that has been rolled. `way` is toward the principle that was called on or pushed at."""

    draft: Draft
    who: Character
    other: Actor | None
    band: Band
    way: balance.Way

    @property
    def them(self) -> str:
        return called(self.other) if self.other else "The other"

    def pick(self, topic: str, opening: str, options: Mapping[str, str], count: int = 1) -> Steps[list[str]]:
        """Each option finishes the sentence, which is logged without the effect in its brackets."""
        picked: list[str] = []
        for place in range(1, count + 1):
            question = f"{opening}…" + f" ({place} of {count})" * (count > 1)
            left = [(key, words) for key, words in options.items() if key not in picked]
            picked.append((yield from self.draft.choose(topic, question, left)))
            self.draft.tell(f"{opening} {options[picked[-1]].partition(' (')[0]}.")
        return picked

    def or_fatigue(self, key: str, words: str) -> Steps[bool]:
        """Whether the roller accepts it, rather than mark 1 fatigue."""
        options = {key: words}
        if harm.can_pay(self.draft, self.draft.fresh(self.who), 1):
            options["fatigue"] = "takes the strain instead (1 fatigue)"
        if (yield from self.pick("outcome", self.who.name, options)) == [key]:
            return True
        yield from harm.pay(self.draft, self.who, 1, "the effort")
        return False

    def relief(self, who: Actor, fatigue: int, more: Mapping[str, str]) -> Steps[str]:
        """Clear a condition or fatigue, or else one of `more`."""
        who = self.draft.fresh(who)
        options = {"condition": "lets a condition go"} if who.conditions else {}
        options |= {"fatigue": f"catches their breath (clears {fatigue} fatigue)"} if who.fatigue else {}
        [choice] = yield from self.pick("relief", called(who), options | dict(more))
        yield from harm.clear_conditions(self.draft, who, int(choice == "condition"))
        harm.clear_fatigue(self.draft, who, fatigue if choice == "fatigue" else 0)
        return choice

    def forward(self, name: str) -> None:
        add_bonus(self.draft, self.who, Bonus(name=name, against=self.other.id if self.other else 0))


def _assess(made: Made) -> Steps[None]:
    questions = {
        "use": "what here could be put to use",
        "threat": "where the greatest threat lies",
        "lookout": "what to watch for",
        "way": "for the best way in, out or through",
        "danger": "who or what is most at risk",
    }
    yield from made.pick("question", f"{made.who.name} asks", questions, 2 if made.band == "strong" else 1)
    leave_to_gm(made.draft, "Answer what was asked.")
    add_bonus(made.draft, made.who, Bonus(name="Acting on the answers", ongoing=True))


def _guide(made: Made) -> Steps[None]:
    draft, other = made.draft, made.other
    options = {
        "embrace": "takes the comfort to heart",
        "shut down": "will have none of it (inflicts a condition, and is shifted)",
    }
    if (yield from made.pick("response", made.them, options)) == ["shut down"]:
        yield from harm.mark_conditions(draft, made.who)
        if other:
            yield from balance.shift_either(draft, other)
        return
    if other:
        yield from made.relief(other, 2, {"nothing": "clears nothing"})
    say(draft, made.who, "may ask one question, and gets an honest answer.")
    question = f"Does {made.who.name} also shift {made.them}'s balance?"
    if other and made.band == "strong" and (yield from draft.confirm("shift", question)):
        yield from balance.shift_either(draft, other)


def _intimidate(made: Made) -> Steps[None]:
    options = {
        "back down": "backs down, but stays watchful",
        "give in": "gives in, on terms",
        "run": "runs, to get away or to fetch help",
        "attack": "attacks, off balance (a condition)",
    }
    if made.band == "strong":
        offered = [(key, key.capitalize()) for key in reversed(options)]
        barred = yield from made.draft.choose("forbid", f"What does {made.who.name} rule out?", offered)
        say(made.draft, made.who, f"leaves no room to {barred}.")
        del options[barred]
    if (yield from made.pick("response", made.them, options)) == ["attack"]:
        if made.other:
            yield from harm.mark_conditions(made.draft, made.other)
        else:
            leave_to_gm(made.draft, "Mark a condition on whoever attacks.")


def _plead(made: Made) -> Steps[None]:
    if made.band == "strong":
        made.draft.tell(f"{made.them} acts at once, and does their best until things change.")
        return
    needs = {
        "evidence": "proof that this is right",
        "guidance": "to be shown how",
        "resources": "the means",
    }
    yield from made.pick("response", f"{made.them} first needs", needs)


def _push(made: Made) -> Steps[None]:
    lucky = made.band == "strong"
    say(made.draft, made.who, f"does it, at a cost{', and has a stroke of luck' * lucky}.")
    leave_to_gm(made.draft, f"Say what it costs{', and what the luck is' * lucky}.")
    yield from ()


def _rely(made: Made) -> Steps[None]:
    say(made.draft, made.who, "does it." if made.band == "strong" else "does it, but not cleanly.")
    if made.band == "weak" and (yield from made.or_fatigue("accept", "accepts the consequences")):
        leave_to_gm(made.draft, "Bring in the consequences.")


def _trick(made: Made) -> Steps[None]:
    made.draft.tell(f"{made.them} falls for it.")
    options = {
        "stumble": "stumbles (+1 forward)",
        "foolish": "blunders, and leaves an opening",
        "overcommit": "stays fooled for a good while",
    }
    picked = yield from made.pick("outcome", made.them, options, 2 if made.band == "strong" else 1)
    if "stumble" in picked:
        made.forward("They stumbled")
    if "foolish" in picked:
        leave_to_gm(made.draft, "Name the opening.")


def _call_out(made: Made) -> Steps[None]:
    pressed = made.who if made.band == "miss" else made.other
    if made.band == "miss":
        made.draft.tell(f"{made.them} turns it round, and makes a demand of {made.who.name}.")
    options = {"act": "does as asked", "condition": "refuses (a condition)"}
    if pressed and (yield from made.pick("response", called(pressed), options)) == ["condition"]:
        yield from harm.mark_conditions(made.draft, pressed)
    if made.band == "weak" and (
        yield from made.or_fatigue("shift", "is challenged in turn, and swayed (a shift)")
    ):
        yield from balance.shift_either(made.draft, made.who)


def _deny(made: Made) -> Steps[None]:
    if made.band == "miss":
        say(made.draft, made.who, "stands strong.", "good")
        if (yield from made.relief(made.who, 1, {"shift": "finds their own footing (a shift)"})) == "shift":
            yield from balance.shift_either(made.draft, made.who)
        return
    yield from made.or_fatigue("act", "does as they say")
    if made.band == "strong":
        yield from balance.shift(made.draft, made.who, made.way)


def _resist(made: Made) -> Steps[None]:
    draft, who = made.draft, made.who
    if made.band == "miss":
        yield from harm.mark_conditions(draft, who)
        for _ in range(2):
            yield from balance.shift(draft, who, made.way)
        return
    say(draft, who, "keeps their balance.", "good")
    options = {
        "prove": "acts at once to prove them wrong (clears a condition, or growth)",
        "shift": "leans the other way (a shift)",
        "learn": "sees what drives them (their principle, or +1 forward)",
    }
    for choice in (yield from made.pick("outcome", who.name, options, 2 if made.band == "strong" else 1)):
        if choice == "shift":
            yield from balance.shift(draft, who, -1 if made.way > 0 else 1)
        elif choice == "prove":
            gains = {"condition": "lets a condition go"} if who.conditions else {}
            if (yield from made.pick("relief", who.name, gains | {"growth": "grows by it (1 growth)"})) == [
                "growth"
            ]:
                balance.grow(draft, who, 1)
            else:
                yield from harm.clear_conditions(draft, who)
        elif made.other and made.other.known:
            made.forward("Knows their principle")
        elif made.other:
            balance.learn(draft, made.other)


@dataclass(frozen=True)
class Move:
    """One without a `stat` is a balance move, and has outcomes of its own for a miss."""

    title: str
    stat: Stat | None
    follow: Callable[[Made], Steps[None]]
    other: Literal["", "npc", "anyone"] = ""
    physical: bool = False


MOVES: dict[MoveName, Move] = {
    "assess": Move("assess a situation", "creativity", _assess),
    "guide": Move("guide and comfort", "harmony", _guide, "anyone"),
    "intimidate": Move("intimidate", "passion", _intimidate, "npc"),
    "plead": Move("plead", "harmony", _plead, "npc"),
    "push": Move("push their luck", "passion", _push, physical=True),
    "rely": Move("rely on skills and training", "focus", _rely, physical=True),
    "trick": Move("trick", "creativity", _trick, "npc"),
    "call_out": Move("call someone out", None, _call_out, "anyone"),
    "deny": Move("deny a callout", None, _deny, "npc"),
    "resist": Move("resist a shift of balance", None, _resist, "npc"),
}

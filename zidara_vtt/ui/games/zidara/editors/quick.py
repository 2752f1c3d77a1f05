"""Adding things in one typed line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.zones import AddGroundTag, typed_tags
from zidara_vtt.model.naming import counted, fold, same
from zidara_vtt.model.typed import HOW_TO_HIDE, hiding
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.conditions import AddCondition
from zidara_vtt.rules.zidara.actions.crew import AddCharacter
from zidara_vtt.rules.zidara.actions.stakes import AddClock, AddStake
from zidara_vtt.rules.zidara.actions.threats import AddTags, AddThreat
from zidara_vtt.rules.zidara.dice import SIZES, die_name
from zidara_vtt.rules.zidara.records.conditions import ConditionKind
from zidara_vtt.rules.zidara.records.threats import ClockKind, Rank, Tag, usual_rank
from zidara_vtt.rules.zidara.shorthand import TAG_HELP, Typed, parse_character, parse_tags, parse_threat
from zidara_vtt.ui.desk.line import QuickLine, Reading
from zidara_vtt.ui.desk.newcomers import who_sees
from zidara_vtt.ui.games.zidara.editors.common import actors_of, table_of, with_typed
from zidara_vtt.ui.games.zidara.editors.looks import (
    CLOCK_KINDS,
    condition_words,
    gm_tag_chip,
    ground_chips,
    secret_chip,
)
from zidara_vtt.ui.games.zidara.shared.pieces import clock_track, condition_chip
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Type
from zidara_vtt.ui.widgets.cards.layout import Flow, Part, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Die, Text

W = TypeVar("W", bound=str)
_USUAL_DIE = 6
_USUAL_CLOCK = 8
_ODD_DIE = re.compile(r"\s(d\d+)$", re.IGNORECASE)
_AFTER_DIE = re.compile(r"(.*\sd\d+)[\s,](.*)", re.IGNORECASE)
_RANKS: tuple[Rank, ...] = get_args(Rank)
# Those whose effect turns on who placed them.
_PERSONAL = ("cover", "taunted", "retreat", "obey")


def parse_line(text: str, *, groups: bool = False, most_dice: int = 1) -> tuple[Typed, bool]:
    """What is typed, and whether it is hidden."""
    text, hidden = hiding(text)
    typed = parse_threat(text, groups=groups)
    if odd := _ODD_DIE.search(typed.name):
        raise Refusal(f"There is no {odd[1]}: dice go from d2 to d12, in twos.")
    if len(typed.dice) > most_dice:
        raise Refusal(f"That takes {counted(most_dice, 'die', 'dice')}, and not {len(typed.dice)}.")
    return typed, hidden


def _after_the_die(text: str, words: Sequence[W]) -> tuple[str, tuple[W, ...]]:
    """Takes such words as "boss" out of "Drake d12 boss: Scales". Before the die, they are its name."""
    head, colon, rest = text.partition(":")
    before, after = match.groups() if (match := _AFTER_DIE.fullmatch(head)) else (head, "")
    found = [next((word for word in words if same(word, typed)), None) for typed in re.findall(r"\w+", after)]
    if None in found:
        return text, ()
    return f"{before}{colon}{rest}", tuple(dict.fromkeys(word for word in found if word))


def _title(sides: int, colour: str, name: str, hidden: bool, aside: Part | None = None) -> Part:
    words = Text(name, theme.SECRET if hidden else theme.TEXT, 14, bold=True, grow=True, key="name")
    die = Die(sides, theme.SECRET if hidden else colour, hidden, size=30) if sides else None
    return Row([die, words, secret_chip(Chip("hidden")) if hidden else None, aside])


def _tags(tags: Sequence[Tag], *, of_stake: bool = False) -> Part:
    return Flow([gm_tag_chip(tag, of_stake=of_stake) for tag in tags])


def _position(at: Cell | None) -> tuple[float, float] | None:
    return None if at is None else (float(at[0]), float(at[1]))


def quick_threat(
    session: Session, parent: QWidget, screen_point: QPoint, at: Cell | None = None, place: int | None = None
) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        text, hidden = hiding(text, figure=True, beside=_RANKS)
        text, ranks = _after_the_die(text, _RANKS)
        typed, _ = parse_line(text, groups=True)
        name, count, dice, tags = typed.name, typed.count, typed.dice, typed.tags
        if not name:
            return Reading(None)
        die = dice[0] if dice else _USUAL_DIE
        usual = ranks[0] if ranks else usual_rank(tags)
        rank, choices = line.choose("rank", {rank: rank.title() for rank in _RANKS}, usual)
        action = AddThreat(
            name=name,
            rank=rank,
            challenge=die // 2,
            count=count,
            tags=tags,
            hidden=hidden,
            at=_position(at),
            place=place,
        )
        shown = f"{count} × {name}" if count > 1 else name
        aside = Text(f"Challenge {die // 2}", theme.MUTED, 12)
        title = _title(die, theme.FOE, shown, hidden, aside)
        return Reading(action, [title, _tags(tags), choices, who_sees(session, action)])

    hint = f"How many, its name and its Challenge die; then a colon and its tags. {HOW_TO_HIDE}\n{TAG_HELP}"
    return QuickLine(session, parent, "New threat", "3 bandits d6: Shield, ~Greedy", hint, read).ask(
        screen_point
    )


def quick_stake(session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    def read(_: QuickLine, text: str) -> Reading:
        typed, hidden = parse_line(text, most_dice=2)
        name, dice, tags = typed.name, typed.dice, typed.tags
        if not name:
            return Reading(None)
        die, clock = dice[0] if dice else _USUAL_DIE, dice[1] if len(dice) > 1 else 0
        action = AddStake(
            name=name, challenge=die // 2, tags=tags, clock=die_name(clock) if clock else None, hidden=hidden
        )
        title = _title(die, theme.GOOD, name, hidden, clock_track(clock, clock))
        return Reading(action, [title, _tags(tags, of_stake=True)])

    hint = (
        f"Its name, its Challenge die and perhaps a clock; then a colon and what is in the way. {HOW_TO_HIDE}"
    )
    example = "Free the witness d8 d6: Locked, ?Watched"
    return QuickLine(session, parent, "New stake", example, hint, read).ask(screen_point)


def quick_clock(
    session: Session, parent: QWidget, screen_point: QPoint, usual: ClockKind = "event"
) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        head, _, sentence = (part.strip() for part in text.partition(":"))
        if " " not in sentence and hiding(text)[1]:
            head, _, sentence = (part.strip() for part in f"?{hiding(text)[0]}".partition(":"))
        typed, hidden = parse_line(head)
        kind, kinds = line.choose("kind", CLOCK_KINDS, usual)
        if not typed.name:
            return Reading(None, [kinds])
        die = typed.dice[0] if typed.dice else _USUAL_CLOCK
        action = AddClock(name=typed.name, die=die_name(die), kind=kind, sentence=sentence, hidden=hidden)
        told = Text(sentence, theme.GOLD, italic=True, lines=3) if sentence else None
        return Reading(action, [_title(0, "", typed.name, hidden, clock_track(die, die)), told, kinds])

    hint = f"Its name and its die; then a colon and what happens when it runs out. {HOW_TO_HIDE}"
    example = "The watch arrives d8: Lanterns fill the street."
    return QuickLine(session, parent, "New clock", example, hint, read).ask(screen_point)


def quick_character(
    session: Session,
    parent: QWidget,
    screen_point: QPoint,
    at: Cell | None = None,
    then: Callable[[int], object] | None = None,
) -> QuickLine:
    """`then` is given the new character's id."""

    def read(_: QuickLine, text: str) -> Reading:
        typed = parse_character(text)
        if not typed.name:
            return Reading(None)
        die, titles = typed.armour or SIZES[0], with_typed((), typed.titles)
        action = AddCharacter(
            name=typed.name,
            armour=die_name(die),
            confidence=die_name(typed.confidence) if typed.confidence else None,
            archetypes=typed.archetypes,
            titles=titles,
            at=_position(at),
        )
        dice = f"Armour d{die}" + f" · Confidence d{typed.confidence}" * bool(typed.confidence)
        title = _title(die, theme.CREW, typed.name, False, Text(dice, theme.MUTED, 12))
        kinds = [Chip(kind, edge=theme.GOLD) for kind in typed.archetypes]
        chips = [
            *(kinds or [Chip("No archetype", theme.MUTED, edge="")]),
            *(Chip(t, edge=theme.CREW) for t in titles),
        ]
        return Reading(action, [title, Flow(chips)])

    hint = (
        "Their name, Armour die and archetype; then a colon and their Titles. The rest goes on their sheet."
    )
    line = QuickLine(session, parent, "New character", "Wren d4 Hunter: Poacher, Deserter", hint, read)
    if then is not None:
        line.then = lambda: then(max(view.id for view in table_of(session).crew))
    return line.ask(screen_point)


def quick_tags(target: int, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    of_stake = target not in actors_of(session)

    def read(_: QuickLine, text: str) -> Reading:
        tags = parse_tags(text)
        return Reading(AddTags(target=target, tags=tags) if tags else None, [_tags(tags, of_stake=of_stake)])

    hint = f"Commas part them.\n{TAG_HELP}"
    return QuickLine(session, parent, "Add tags", "Armoured, ?*Old Wound", hint, read).ask(screen_point)


def quick_ground_tag(zone: int | None, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    """Without a `zone`, it is true of the whole scene."""

    def read(_: QuickLine, text: str) -> Reading:
        return Reading(AddGroundTag.typed(text, zone), [ground_chips(typed_tags(text))])

    hint = "Something true of the place, which anyone can use. Commas part several. A ? in front hides it."
    return QuickLine(session, parent, "New ground tag", "Thick Smoke", hint, read).ask(screen_point)


def quick_condition(who: int, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    kinds = table_of(session).conditions
    others = {other.id: f"by {other.name}" for other in actors_of(session).values() if other.id != who}

    def read(line: QuickLine, text: str) -> Reading:
        typed = parse_line(text.replace(":", " "))[0]
        die = typed.dice[0] if typed.dice else int(str(line.chosen.get("die", _USUAL_DIE)))
        sizes = Row([_size(line, typed.name, sides, sides == die) for sides in SIZES], gap=3)
        kind = next((kind for kind in kinds if same(kind.name, typed.name)), None)
        parts: list[Part] = [sizes]
        good, by = False, 0
        if kind is None:
            like = [kind for kind in kinds if fold(typed.name) in fold(kind.name)]
            parts.append(Flow([_offer(line, kind) for kind in like]))
            if typed.name:
                good, sides_of = line.choose(
                    "good", {False: "New, against them", True: "New, for them"}, False
                )
                parts.append(sides_of)
        else:
            words = condition_words(kind)
            parts.append(Row([condition_chip(kind.name, die, good=kind.good), Text(words, size=12, lines=4)]))
            if kind.lever in _PERSONAL and others:
                by, placers = line.choose("by", others, 0)
                parts.append(placers)
        name = kind.name if kind else typed.name
        action = AddCondition(who=who, name=name, die=die_name(die), good=good, by=by or None)
        return Reading(action if name else None, parts)

    hint, names = "Its name and its die. Space takes the name offered.", tuple(kind.name for kind in kinds)
    line = QuickLine(session, parent, "Add a condition", "Burning d8", hint, read, names)
    line.field.space_accepts = True
    return line.ask(screen_point)


def _size(line: QuickLine, name: str, sides: int, chosen: bool) -> Die:
    def take() -> None:
        line.field.setText(name)
        line.set_choice("die", sides)

    colour, size = (theme.GOLD, 34) if chosen else (theme.MUTED, 26)
    return Die(sides, colour, size=size, key=f"die:{sides}", tip=f"d{sides}", click=Call(take))


def _offer(line: QuickLine, kind: ConditionKind) -> Chip:
    chip, click = condition_chip(kind.name, 0, good=kind.good), Call(partial(line.field.setText, kind.name))
    return replace(chip, key=f"kind:{kind.name}", tip=condition_words(kind), click=click)


def quick_value(title: str, act: Type, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    """For a menu, what a card would type in place."""

    def read(_: QuickLine, text: str) -> Reading:
        action = act.make(text)
        return Reading(action if isinstance(action, Action) else None)

    return QuickLine(session, parent, title, "", act.hint, read, tuple(act.completions)).ask(
        screen_point, act.text
    )

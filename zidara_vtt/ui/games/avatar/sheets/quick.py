"""One typed line each for a character, a non-player character, a bonus and a technique."""

import re
from collections.abc import Sequence
from typing import Any, cast, get_args

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from zidara_vtt.errors import Refusal
from zidara_vtt.geometry.grid import Cell
from zidara_vtt.model.naming import fold, same
from zidara_vtt.model.typed import HOW_TO_HIDE, counted_name, hiding
from zidara_vtt.render import theme
from zidara_vtt.rules.avatar.actions.house import AddTechnique
from zidara_vtt.rules.avatar.actions.marks import AddBonus
from zidara_vtt.rules.avatar.actions.sheets import AddCharacter, AddNpc
from zidara_vtt.rules.avatar.records import Character, Known, OwnTechnique, Tracks
from zidara_vtt.rules.avatar.techniques import pick_technique
from zidara_vtt.rules.avatar.terms import STATS, TIERS, Approach, Level, Training
from zidara_vtt.rules.avatar.vocabulary import Pick, Technique
from zidara_vtt.ui.desk.line import QuickLine, Reading
from zidara_vtt.ui.desk.newcomers import who_sees
from zidara_vtt.ui.games.avatar.common import Picks, table_of
from zidara_vtt.ui.games.avatar.shared.pieces import TITLES, score
from zidara_vtt.ui.games.avatar.sheets.reading import stated_effects
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.layout import Flow, Part
from zidara_vtt.ui.widgets.cards.parts import Chip, Text

_NUMBER = r"[-+]?\d{1,2}"
_FLAGS = ("group", "ally", "hidden")
_TRAININGS: dict[str, Training] = {
    word: each
    for each in get_args(Training)
    for word in (each, each.removesuffix("bending"), each.replace("bending", "bender"))
}
_STAT = rf"({'|'.join(STATS)}) ?({_NUMBER})"
# These are facts wherever they stand, and never part of a name or a principle.
_UNMISTAKABLE = re.compile(
    rf"(?<![^\s,])({_NUMBER}(?:[ ,/]+{_NUMBER}){{3}}|{_STAT}|[^\s,/]+ ?/ ?[^\s,/]+"
    rf"|(?:water|earth|fire|air)bend(?:er|ing))(?![^\s,])",
    re.IGNORECASE,
)


def _pieces(text: str) -> list[str]:
    return [piece for each in text.replace("−", "-").split(",") if (piece := each.strip())]


def _facts(head: str) -> list[str]:
    """The name, and then the rest. Stats and a bender's training need no commas round them."""
    head = " ".join(head.replace("−", "-").split())

    def set_apart(found: re.Match[str]) -> str:
        fact = found[0]
        if re.match(r"[-+]?\d", fact):
            return f",{re.sub('[ ,/]+', ' ', fact)},"
        # A name may start with such a word, and after a comma a principle may have several.
        whole = not found.start() or ("/" in fact and "," in head[: found.start()])
        return fact if whole else f",{fact},"

    return _pieces(_UNMISTAKABLE.sub(set_apart, head))


def _levelled(session: Session, text: str) -> tuple[Technique, Level]:
    """As in "Refresh (learned)" or "Refresh learned". Without a level, it is mastered."""
    found = re.fullmatch(rf"(.+?)\s+\(?({'|'.join(get_args(Level))})\)?", text, re.IGNORECASE)
    name, level = (found[1], found[2].lower()) if found else (text, "mastered")
    return pick_technique(session.table.state, name), cast(Level, level)


def _known(session: Session, text: str, facts: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
    """Techniques and trainings as a sheet's fields, and the other facts. A technique brings its training."""
    levels = dict(_levelled(session, piece) for piece in _pieces(text))
    words = (*map(fold, facts), *(each.family for each in levels))
    fields = {
        "trainings": tuple(dict.fromkeys(_TRAININGS[word] for word in words if word in _TRAININGS)),
        "techniques": tuple(
            Known(name=t.name, level=level) for t, level in levels.items() if t.family != "basic"
        ),
    }
    return fields, [fact for fact in facts if fold(fact) not in _TRAININGS]


def _preview(name: str, facts: str, fields: dict[str, Any]) -> list[Part]:
    known = (each.name + f" ({each.level})" * (each.level != "mastered") for each in fields["techniques"])
    chips = [Chip(each, edge=theme.CREW) for each in (*fields["trainings"], *known)]
    return [Text(name, size=15, bold=True, lines=2), Text(facts, theme.MUTED, 12, lines=0), Flow(chips)]


def quick_npc(session: Session, parent: QWidget, screen_point: QPoint, at: Cell | None = None) -> QuickLine:
    def read(_: QuickLine, text: str) -> Reading:
        text, hidden = hiding(text, figure=True, beside=(*TIERS, "group", "ally"))
        head, _colon, tail = text.partition(":")
        if not (facts := _facts(head)):
            return Reading(None)
        fields, rest = _known(session, tail, facts[1:])
        for fact in rest:
            if all(word in (*TIERS, *_FLAGS) for word in fold(fact).split()):
                for word in fold(fact).split():
                    fields |= {"tier": word} if word in TIERS else {word: True}
            elif _UNMISTAKABLE.fullmatch(fact) and not re.fullmatch(_STAT, fold(fact)):
                raise Refusal(
                    f'"{fact}" doesn\'t fit: a non-player character has one principle and no stats.'
                )
            elif "principle" in fields:
                raise Refusal(f'"{fact}" is not a tier or a training, and the principle is already given.')
            elif scored := re.fullmatch(rf"(.+?)\s+({_NUMBER})", fact):
                fields |= {"principle": scored[1], "balance": int(scored[2])}
            else:
                fields["principle"] = fact
        fields |= {"hidden": True} if hidden else {}
        # A group shares one sheet, so its number is part of its name.
        count, name = (1, facts[0]) if "group" in fields else counted_name(facts[0])
        tier = fields.get("tier", "minor")
        tracks: Tracks = getattr(table_of(session).rules, tier)
        told = [
            " ".join((tier.capitalize(), *(flag for flag in _FLAGS if flag in fields))),
            f"fatigue {tracks.fatigue}, conditions {tracks.conditions}",
            f"{fields.get('principle', 'balance')} {fields.get('balance', 0)} of {tracks.balance}",
        ]
        action = AddNpc(name=name, count=count, at=at, size=2 if "group" in fields else 1, **fields)
        title = name + f" × {count}" * (count > 1)
        return Reading(action, [*_preview(title, " · ".join(told), fields), who_sees(session, action)])

    hint = (
        "A name, then with commas any of: minor, major, master or legendary; group or ally; "
        f"a training; a principle and its balance. After a colon, techniques. {HOW_TO_HIDE}"
    )
    example = "Captain Oshen, major, Order +1: Fire Blade"
    return QuickLine(session, parent, "New non-player character", example, hint, read).ask(screen_point)


def quick_character(
    session: Session, picks: Picks, parent: QWidget, screen_point: QPoint, at: Cell | None = None
) -> QuickLine:
    def read(_: QuickLine, text: str) -> Reading:
        head, _colon, tail = text.partition(":")
        if not (facts := _facts(head)):
            return Reading(None)
        fields, rest = _known(session, tail, facts[1:])
        for fact in rest:
            if re.fullmatch(rf"{_NUMBER}(\s+{_NUMBER}){{3}}", fact):
                fields |= dict(zip(STATS, map(int, fact.split()), strict=True))
            elif stat := re.fullmatch(_STAT, fold(fact)):
                fields[stat[1]] = int(stat[2])
            elif pair := re.fullmatch(r"([^/]+?)\s*/\s*([^/]+)", fact):
                fields["principles"] = pair.groups()
            else:
                raise Refusal(f'"{fact}" is not a training, four stats, or principles like Mercy/Justice.')
        told = [f"{stat.capitalize()} {score(fields.get(stat, 0))}" for stat in STATS]
        told += [" and ".join(fields["principles"])] if "principles" in fields else []
        return Reading(
            AddCharacter(name=facts[0], at=at, **fields), _preview(facts[0], " · ".join(told), fields)
        )

    hint = (
        "A name, then with commas any of: Creativity, Focus, Harmony and Passion as four numbers; "
        "two principles; a training. After a colon, techniques: "
        "mastered, unless you add (learned) or (practiced)."
    )
    line = QuickLine(session, parent, "New character", "Ilka, 1 0 2 -1, Mercy/Justice, water", hint, read)
    line.then = lambda: picks.open_sheet.emit(max(view.id for view in table_of(session).characters))
    return line.ask(screen_point)


def quick_bonus(who: Character, session: Session, parent: QWidget, screen_point: QPoint) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        ongoing, lengths = line.choose("ongoing", {False: "Forward", True: "Ongoing"}, False)
        foes = {view.id: f"Against {view.sheet.name}" for view in table_of(session).npcs}
        against, targets = line.choose("against", {0: "On any roll", **foes}, 0)
        numbered = re.fullmatch(rf"({_NUMBER})\s+(.+)", text.replace("−", "-"))
        amount, name = (int(numbered[1]), numbered[2]) if numbered else (1, text)
        action = AddBonus(who=who.id, name=name, amount=amount, ongoing=ongoing, against=against or None)
        return Reading(action if name else None, [lengths, targets])

    hint = "How much, and what for. Forward is used up by the next roll that it counts on."
    return QuickLine(session, parent, f"A bonus for {who.name}", "+1 High ground", hint, read).ask(
        screen_point
    )


def open_technique(session: Session, picks: Picks, name: str) -> None:
    picks.open_sheet.emit(
        next(own.id for own in session.table.state.all(OwnTechnique) if same(own.name, name))
    )


def quick_technique(session: Session, picks: Picks, parent: QWidget, screen_point: QPoint) -> QuickLine:
    def read(line: QuickLine, text: str) -> Reading:
        usual: Approach = "attack"
        approach, approaches = line.choose("approach", TITLES, usual)
        name, _, summary = map(str.strip, text.partition(":"))
        if any(same(name, each.name) for each in table_of(session).library):
            raise Refusal(f"There is already a technique called {name}. Change that one in Techniques.")
        stated = stated_effects(summary)
        effects = tuple(effect for effect, _ in stated)
        aim: Pick | None = "a foe" if any(effect.on == "target" for effect in effects) else None
        technique = Technique(name=name, approach=approach, summary=summary or name, aim=aim, effects=effects)
        understood = Flow([Chip(meaning, edge=theme.CREW) for _, meaning in stated])
        return Reading(AddTechnique(technique=technique) if name else None, [approaches, understood])

    hint = "Its name, a colon, and what it does. Plain costs and effects are read; add the rest on its sheet."
    line = QuickLine(
        session, parent, "New technique", "Sling Stone: For 1 fatigue, inflict 2 and Impaired.", hint, read
    )
    line.then = lambda: open_technique(session, picks, table_of(session).own[-1])
    return line.ask(screen_point)

"""The controls for the Difficulty or the defender, and all that shifts it."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from zidara_vtt.model.fields import Ref
from zidara_vtt.rules.dune.gm_views import GmTable
from zidara_vtt.rules.dune.play.hands import Hand
from zidara_vtt.rules.dune.preview import Preview
from zidara_vtt.rules.dune.terms import FREE_DICE, Skill, complicating
from zidara_vtt.ui.desk.tray import LONGEST_CHIP, menu_pill, pill
from zidara_vtt.ui.games.dune.common import able, asset_name, by_id, controlled, names_of
from zidara_vtt.ui.games.dune.tray.chips import Chips, setter
from zidara_vtt.ui.games.dune.tray.hands import HandChips, skills_of
from zidara_vtt.ui.games.dune.tray.plan import Plan, toggled
from zidara_vtt.ui.gm.elided import shorten
from zidara_vtt.ui.widgets.menus import branch

_HARDEST = 5
_SHORTEST_NAME = 5


def _defence_words(foe: Hand, added: str, *, named: bool) -> str:
    """Short of room, the skill and drive are written as on the cards, and then the name gives way."""
    numbers = f"≤ {foe.target}" + f", {foe.dice}d20" * (foe.dice != FREE_DICE) + f",{added}" * bool(added)
    for letters in (None, 3):
        rolled = f"{foe.skill.title()[:letters]} + {foe.drive.title()[:letters]} {numbers}"
        room = LONGEST_CHIP - len(f"vs {': ' * named}{rolled}")
        if room >= len(foe.who.name) * named:
            break
    name = f"{shorten(foe.who.name, max(room, _SHORTEST_NAME))}: " * named
    return f"vs {name}{rolled}"


class DifficultyChips:
    def __init__(self, chips: Chips, table: GmTable, plan: Plan, seen: Preview) -> None:
        self._chips, self._table, self._plan, self._seen = chips, table, plan, seen

    def row(self, mine: HandChips) -> list[QWidget]:
        seen = self._seen
        plan, chips, names = self._plan, self._chips, names_of(self._table)
        row: list[QWidget] = []
        if foe := seen.defender:
            added = f" {seen.difficulty:+}".replace("-", "−") * bool(seen.difficulty)
            # The target's name is on the chip above.
            words = _defence_words(foe, added, named=foe.who.id != plan.target)
            tip = f"{foe.who.name} defends with {foe.sum}. Their successes{added} are the Difficulty."
            row.append(menu_pill("defence", words, partial(self._defence, foe), tip=tip))
        elif seen.hand or plan.defender:
            row.append(menu_pill("difficulty", f"Difficulty {seen.difficulty}", self._difficulty))
        elif seen.missing:
            row.append(menu_pill("defence", "Who defends", self._defenders))
        row.append(
            menu_pill("traits", "Traits", self._traits, tip="Traits and assets that change the Difficulty")
        )
        for key in (*seen.guards, *plan.ignore):
            change = partial(setattr, plan, "ignore", toggled(plan.ignore, key))
            words = f"{names.get(key, '')} {'+1' if key in seen.guards else 'ignored'}"
            row.append(
                chips.pill(
                    f"guard:{key}",
                    words,
                    change,
                    on=key in seen.guards,
                    tip="A defensive asset. Click to count it or not.",
                )
            )
        for refs, by in ((plan.easier, "−1"), (plan.harder, "+1")):
            for ref in refs:
                name = names.get(ref, "") if isinstance(ref, int) else ref
                row.append(pill(f"shift:{ref}", f"{name} {by} ×", chips.then(partial(plan.shift, ref, 0))))
        chosen = {
            "No turn": plan.free,
            "In secret": plan.secret,
            f"Complications on {complicating(plan.complication_range)}": plan.complication_range > 1,
        }
        words = ", ".join(words for words, on in chosen.items() if on)
        return [*row, menu_pill("options", words or "Options", partial(self._options, mine), on=bool(words))]

    def _defenders(self, menu: QMenu) -> None:
        foes = {
            0: "As the rules have it",
            **{v.id: v.sheet.name for v in able(self._table) if v.id != self._plan.who},
        }
        self._chips.options(menu, foes, self._plan.defender, self._plan.oppose)

    def _difficulty(self, menu: QMenu) -> None:
        levels: dict[int | None, str] = {None: "The usual", **{n: str(n) for n in range(_HARDEST + 1)}}
        self._chips.options(menu, levels, self._plan.difficulty, setter(self._plan, "difficulty"))
        menu.addSeparator()
        self._defenders(branch(menu, "A contest against"))

    def _defence(self, foe: Hand, menu: QMenu) -> None:
        plan, view = self._plan, by_id(self._table.characters, foe.who.id)
        HandChips(self._chips, self._table, plan.defence, foe).fill(menu)
        own = {each.id: asset_name(each) for each in (controlled(self._table, view) if view else ())}
        self._chips.options(
            branch(menu, "Made possible by"),
            {0: "No asset", **own},
            plan.defence_asset,
            setter(plan, "defence_asset"),
        )
        self._defenders(branch(menu, "Who defends"))

    def _traits(self, menu: QMenu) -> None:
        plan, table = self._plan, self._table
        traits: dict[Ref, str] = {view.id: f"{view.trait.name}\t{view.where}" for view in table.traits}
        for view in able(table):
            traits |= {
                name: f"{name}\t{view.sheet.name}" for name in (*view.sheet.traits, *view.sheet.talents)
            }
        traits |= {tag.name: f"{tag.name}\t{zone.name}" for zone in table.zones for tag in zone.tags}
        traits |= {view.id: f"{view.asset.name}\t{view.owner}" for view in table.assets if not view.set_aside}
        for title, by, chosen in (("Easier", -1, plan.easier), ("Harder", 1, plan.harder)):
            below = branch(menu, title)
            for ref, words in traits.items():
                self._chips.entry(
                    below, words, partial(plan.shift, ref, by * (ref not in chosen)), ref in chosen
                )
            below.setEnabled(bool(traits))
        shifts = {by: f"{by:+}".replace("-", "−") if by else "None" for by in range(-3, 4)}
        self._chips.options(branch(menu, "Circumstances"), shifts, plan.modifier, setter(plan, "modifier"))

    def _options(self, mine: HandChips, menu: QMenu) -> None:
        plan, chips, seen = self._plan, self._chips, self._seen
        chips.entry(menu, "Takes no turn", partial(setattr, plan, "free", not plan.free), plan.free)
        chips.entry(menu, "In secret", partial(setattr, plan, "secret", not plan.secret), plan.secret)
        ranges = {n: complicating(n) for n in range(1, _HARDEST + 1)}
        chips.options(
            branch(menu, "Complications on"),
            ranges,
            plan.complication_range,
            setter(plan, "complication_range"),
        )
        mine.fill_target(menu)
        if plan.verb == "attack" and seen.defender:
            skills: dict[Skill | None, str] = {None: "The skill that defends"}
            skills.update(skills_of(seen.defender.who).items())
            chips.options(
                branch(menu, "The requirement is"),
                skills,
                plan.requirement_skill,
                setter(plan, "requirement_skill"),
            )

"""What the GM's cards share: how they answer a click, and their names, tags and conditions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.threats import RevealTag
from zidara_vtt.rules.zidara.records.conditions import Condition
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, Tag, Threat
from zidara_vtt.ui.desk.entries import Entries, menu_of
from zidara_vtt.ui.games.zidara.docks.menus import fill_actor_menu, fill_condition_menu
from zidara_vtt.ui.games.zidara.docks.picks import Picks
from zidara_vtt.ui.games.zidara.editors.common import table_of
from zidara_vtt.ui.games.zidara.editors.looks import condition_words, gm_tag_chip
from zidara_vtt.ui.games.zidara.editors.tags import fill_tag_menu, type_stands, type_tag_name
from zidara_vtt.ui.games.zidara.shared.pieces import condition_chip
from zidara_vtt.ui.gm.game import FIGURE_MIME
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Disclose, FillMenu, Offer, type_name
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Leaf, Part, Parts, Row
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text

PADDING = (8, 3)


@dataclass(frozen=True)
class Cards:
    session: Session
    picks: Picks

    def choosing(self, record_id: int, key: str = "") -> Call:
        return Call(lambda: self.picks.chosen.emit(record_id, key))

    def card(
        self,
        record_id: int,
        body: Part,
        fill: Callable[[Entries], object],
        *,
        hidden: bool,
        over: bool = False,
    ) -> Card:
        return Card(
            body,
            fill=theme.WINDOW if hidden or over else theme.CARD,
            edge=theme.SECRET if hidden else theme.CARD_HOVER if over else "",
            dashed=hidden,
            dim=over,
            padding=PADDING,
            click=self.choosing(record_id),
            open=lambda: self.picks.open_sheet.emit(record_id),
            menu=menu_of(self.session, fill),
        )

    def figure(self, who: Character | Threat, body: Part, *, over: bool) -> Card:
        def fill(entries: Entries) -> None:
            fill_actor_menu(entries.menu, self.session, self.picks, who.id)

        card = self.card(who.id, body, fill, hidden=who.hidden, over=over)
        return replace(card, drag=(FIGURE_MIME, str(who.id).encode()))

    def revealing(self, reveal: Action, record_id: int, key: str) -> Disclose:
        """While the tray waits for a target, a click aims at a hidden tag and gives nothing away."""

        def aim() -> bool:
            if aiming := bool(self.picks.marked):
                self.picks.chosen.emit(record_id, key)
            return aiming

        return Disclose(reveal, aim)

    def tag(self, target: Threat | Stake, tag: Tag) -> Chip:
        key, chip = f"tag:{tag.name}", gm_tag_chip(tag, of_stake=isinstance(target, Stake))
        reveals = tag.hidden and tag.secret
        return replace(
            chip,
            key=key,
            tip=chip.tip + " Click to reveal it." * reveals,
            click=self.revealing(RevealTag(target=target.id, tag=tag.name), target.id, key)
            if reveals
            else self.choosing(target.id, key),
            edit=type_tag_name(target, tag),
            menu=menu_of(self.session, partial(fill_tag_menu, target, tag)),
        )

    def condition(self, who: Character | Threat, condition: Condition) -> Chip:
        key = f"condition:{condition.name}"
        notes = [f"{condition.name} d{condition.die}"]
        kinds = table_of(self.session).conditions
        notes += [condition_words(kind) for kind in kinds if kind.name == condition.name]
        notes += ["The GM will spend it when the round ends"] * condition.announced
        return replace(
            condition_chip(condition.name, condition.die, good=condition.good),
            lines=1,
            size=11,
            badge="megaphone" * condition.announced,
            badge_colour=theme.GOLD,
            key=key,
            tip="\n".join(filter(None, notes)),
            click=self.choosing(who.id, key),
            menu=menu_of(self.session, partial(fill_condition_menu, who, condition)),
        )


def title(name: str, rename: Callable[[str], object], *, hidden: bool = False, struck: bool = False) -> Text:
    colour = theme.SECRET if hidden else theme.TEXT
    return Text(name, colour, bold=True, struck=struck, grow=True, key="name", edit=type_name(name, rename))


def tagged(head: Parts, chips: Parts, tail: Parts) -> Part:
    """Its chips go beside its name if they fit there, and else under it."""
    stacked = Column([Row([*head, *tail]), Flow(chips, leading=3)], gap=2)
    return Fit([Row([*head, Row(chips, gap=4), *tail]), stacked])


def more_chip(chips: Sequence[Part], fill: FillMenu, count: int, key: str = "more") -> Chip:
    """Stands for the last `count` chips, which had no room. It bears the badge of any secret among them."""
    rest = [part for part in chips[-count:] if isinstance(part, Leaf)]
    secrets = [part for part in rest if isinstance(part, Chip) and part.badge == "eye-off"]
    tip = "\n".join(part.words().split("\n")[0] + " (secret)" * (part in secrets) for part in rest)
    chip = Chip(f"+{count}", theme.GOLD, 11, edge="", padding=1, key=key, tip=tip, click=Offer(fill))
    return replace(chip, colour=theme.SECRET, badge="eye-off") if secrets else chip


def aside(text: str, colour: str = theme.MUTED) -> Text | None:
    return Text(text, colour, 11) if text else None


def stands(target: Threat | Stake, *, brief: bool = False) -> Text | None:
    text, tip = (
        f"{'stands ' * (not brief)}at {target.stands}",
        "Its roll, which stands for everyone this round",
    )
    return (
        Text(text, theme.GOLD, 12, key="stands", tip=tip, click=type_stands(target))
        if target.stands
        else None
    )


def revealer(reveal: object, *, hidden: bool) -> Icon | None:
    tip = "Hidden from the crew. Click to reveal it."
    return Icon("eye-off", theme.SECRET, key="reveal", tip=tip, click=Disclose(reveal)) if hidden else None

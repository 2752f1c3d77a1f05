"""The GM's cards. A click offers the thing to the tray, and a double click opens its sheet."""

from dataclasses import dataclass, replace
from functools import partial

from zidara_vtt.model.naming import listing
from zidara_vtt.render import theme
from zidara_vtt.rules.dune.actions.assets import EditAsset
from zidara_vtt.rules.dune.actions.characters import EditCharacter
from zidara_vtt.rules.dune.actions.traits import EditTask, EditTrait
from zidara_vtt.rules.dune.gm_views import AssetView, CharacterView, TaskView, TraitView
from zidara_vtt.rules.dune.terms import DRIVES, SKILLS
from zidara_vtt.ui.desk.entries import Entries, card_list, menu_of
from zidara_vtt.ui.desk.picks import CardPicks
from zidara_vtt.ui.games.dune.common import HIDDEN, names_of, table_of
from zidara_vtt.ui.games.dune.docks.menus import fill_record_menu
from zidara_vtt.ui.games.dune.shared import pieces
from zidara_vtt.ui.gm.game import FIGURE_MIME
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.acts import Call, Disclose, FillMenu, Offer, type_number
from zidara_vtt.ui.widgets.cards.card import Card
from zidara_vtt.ui.widgets.cards.layout import Column, Fit, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon, Text
from zidara_vtt.ui.widgets.cards.view import CardList

_WIDEST_CHIP = 130
# What is inside a card, from a dock's down to that of one player among six on a small laptop.
_WIDE, _MIDDLING, _NARROW, _SLIM = 200, 150, 120, 85


@dataclass(frozen=True)
class Item:
    """`id` is a record's, or below 1 for a card that shows none."""

    id: int
    name: str
    card: Card


def item_list(session: Session, name: str, strip_height: int = 0) -> CardList[Item]:
    return card_list(session, name, lambda item: item.name, lambda item: item.card, strip_height)


@dataclass(frozen=True)
class Cards:
    session: Session
    picks: CardPicks

    def choose(self, key: int, part: str = "") -> Call:
        return Call(partial(self.picks.chosen.emit, key, part))

    def menu(self, key: int) -> FillMenu:
        return menu_of(self.session, partial(fill_record_menu, self.picks, key))

    def _item(
        self, key: int, name: str, body: Part, *, unseen: bool, due: bool = False, dim: bool = False
    ) -> Item:
        card = Card(
            body,
            edge=theme.SECRET if unseen else theme.MUTED * due,
            dashed=unseen,
            dim=dim,
            padding=(8, 5),
            click=self.choose(key),
            open=partial(self.picks.open_sheet.emit, key),
            menu=self.menu(key),
        )
        return Item(key, name, card)

    def _chip(self, chip: Chip, key: int, *, unseen: bool) -> Chip:
        chip = replace(chip, key=f"of:{key}", click=self.choose(key), menu=self.menu(key))
        return _as_secret(chip) if unseen else chip

    def asset_chip(self, view: AssetView) -> Chip:
        asset = view.asset
        chip = pieces.asset_chip(asset.name, asset.quality, view.side, view.remarks, aside=view.set_aside)
        return self._chip(chip, view.id, unseen=view.unseen)

    def trait_chip(self, view: TraitView) -> Chip:
        trait = view.trait
        chip = pieces.trait_chip(
            trait.name, trait.kind, trait.difficulty if trait.kind == "obstacle" else None
        )
        return self._chip(chip, view.id, unseen=view.unseen)

    def _scores(self, view: CharacterView, width: int) -> Part | None:
        """The skills over the drives, with names as long as there is room for."""

        def score(group: str, name: str) -> Part:
            value = getattr(getattr(view.sheet, f"{group}s"), name)
            words = name[: {_WIDE: 3, _SLIM: 1}.get(width, 2)].title() + " " * (width > _NARROW) + str(value)
            tip, key = f"{name.title()} {value}. Click to roll with it.", f"{group}:{name}"
            text = Text(words, theme.MUTED, 11, key=key, tip=tip, click=self.choose(view.id, key))
            return Wide(text, width / len(SKILLS), grow=width < _WIDE)

        groups = (("skill", SKILLS), ("drive", DRIVES))
        rows = [Row([score(group, name) for name in names], gap=0) for group, names in groups]
        return (
            None if view.standing.defeated else Flow(rows, leading=0) if width == _WIDE else Column(rows, 0)
        )

    def _one_line(self, chips: dict[int, Chip]) -> Part:
        """In the strip a card keeps its height, so that the map doesn't jump as assets come and go. Chips
        stay legible, and those that are left out are in a menu."""

        def more(count: int) -> Part:
            rest = {key: chips[key].text for key in list(chips)[-count:]}

            def fill(menu: Entries) -> None:
                for key, words in rest.items():
                    menu.call(words, partial(self.picks.chosen.emit, key, ""))

            click, tip = Offer(menu_of(self.session, fill)), listing(list(rest.values()))
            chip = Chip(f"+{count}", theme.MUTED, padding=5, key="more", tip=tip, click=click)
            return _as_secret(chip) if any(chips[key].dashed for key in rest) else chip

        return Flow([Wide(chip, min(chip.natural, _WIDEST_CHIP)) for chip in chips.values()], more=more)

    def character(self, view: CharacterView, *, in_strip: bool = False) -> Item:
        who, table = view.sheet, table_of(self.session)
        due, down = view.ready and bool(table.turn.round), view.standing.defeated
        words = (
            "" if who.role == "player" else who.rank,
            "resisted" * (view.standing.resisted and not down),
            view.status,
        )
        status = " · ".join(filter(None, words))

        def determine(points: int) -> EditCharacter:
            return EditCharacter(who=who.id, determination=points)

        name = Text(who.name, size=14, bold=True, struck=down, grow=True, key="name")
        state = Text(status, theme.GOLD if due else theme.FOE if down else theme.MUTED, 12, bold=due)
        determined = (who.role == "player" or who.determination) and not down
        points = pieces.determination(who.determination, determine) if determined else None
        eye = _eye(EditCharacter(who=who.id, hidden=False)) if who.hidden else None
        owned = {each.id: self.asset_chip(each) for each in table.assets if each.asset.owner == who.id}
        borne = {each.id: self.trait_chip(each) for each in table.traits if each.trait.on == who.id}
        held = self._one_line(borne | owned) if in_strip else Flow([*owned.values(), *borne.values()])
        # Beside the Determination, an asset's name needs the room of its icon.
        plain = {key: replace(chip, icon="") for key, chip in owned.items()}
        marks, foot = Row([state, points, eye]), Row([points, self._one_line(borne | plain)], gap=3)
        layouts = {
            _WIDE: [Row([name, state, points, eye]), self._scores(view, _WIDE), held],
            _MIDDLING: [
                Row([name, state, eye]),
                self._scores(view, _MIDDLING),
                foot if in_strip else Row([points, held]),
            ],
            **{width: [name, marks, self._scores(view, width), held] for width in (_NARROW, _SLIM)},
        }
        fitting = (Wide(Column(parts, gap=2), width) for width, parts in layouts.items())
        body = Fit([*fitting, Column([name, marks, held], gap=3)])
        item = self._item(
            who.id, f"{who.name}, {status}", body, unseen=who.hidden, due=due, dim=down or not who.present
        )
        return replace(item, card=replace(item.card, drag=(FIGURE_MIME, str(who.id).encode())))

    def asset(self, view: AssetView) -> Item:
        where = names_of(table_of(self.session)).get(view.zone, "in no zone")
        row = [
            replace(self.asset_chip(view), badge="", key="name"),
            Text(" · ".join((where, *view.remarks)), theme.MUTED, 12, grow=True),
            _eye(EditAsset(asset=view.id, hidden=False)) if view.asset.hidden else None,
        ]
        return self._item(view.id, view.asset.name, Row(row), unseen=view.unseen)

    def trait(self, view: TraitView) -> Item:
        row = [
            replace(self.trait_chip(view), badge="", key="name"),
            Text(view.where or "the scene", theme.MUTED, 12, grow=True),
            _eye(EditTrait(trait=view.id, hidden=False)) if view.trait.hidden else None,
        ]
        return self._item(view.id, view.trait.name, Row(row), unseen=view.unseen)

    def task(self, view: TaskView) -> Item:
        track, edit = view.track, partial(EditTask, task=view.id)
        needs = type_number("The requirement", track.requirement, 1, 99, lambda n: edit(requirement=n))
        top = [
            Text(track.name, size=14, bold=True, grow=True, key="name"),
            Text(
                pieces.tally(track), theme.GOLD, key="requirement", tip="Change the requirement", click=needs
            ),
            _eye(edit(hidden=False)) if view.task.hidden else None,
        ]
        body = Column([Row(top), pieces.track_boxes(track, lambda n: edit(progress=n))], gap=2)
        return self._item(
            view.id, f"{track.name}, {pieces.tally(track)}", body, unseen=view.unseen, dim=track.done
        )


def _as_secret(chip: Chip) -> Chip:
    return replace(chip, edge=theme.SECRET, dashed=True, badge="eye-off")


def _eye(reveal: object) -> Icon:
    return Icon(
        "eye-off", theme.SECRET, key="reveal", tip=f"{HIDDEN}. Click to reveal.", click=Disclose(reveal)
    )

"""The fog's commands, and its entries in a token's menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from zidara_vtt.model.actions.fog import CoverAll, RevealAll, SetFog, SetSight
from zidara_vtt.model.fog import Fog
from zidara_vtt.model.fog_sight import fog_over, fog_record
from zidara_vtt.model.records import CAMPAIGN_WIDE, Figure
from zidara_vtt.model.scene import Token
from zidara_vtt.ui.command import Command
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.menus import branch, entry

_SWITCHES = {
    "on": "Fog on this map",
    "doors_reveal": "Opening a door reveals the room",
    "sight": "The players' line of sight",
    "dark": "Darkness: they see only by lights",
    "remember": "Remember explored ground",
    "wall_art": "Show a picture's wall art, a little past each wall",
}
_CARRIED = {0.0: "None", 2.0: "A candle", 5.0: "A torch", 8.0: "A lantern"}


def fog_commands(session: Session) -> list[Command]:
    def is_on(setting: str) -> bool:
        fog = fog_record(session.table.shown, session.gm.canvas.scene)
        fog = fog or Fog(id=0, sheet=(1, 1), on=False)
        # One that has no effect for want of another reads as off, and switching it on brings the other.
        needs = {"sight": fog.on, "dark": fog.on and fog.sight}.get(setting, True)
        return needs and getattr(fog, setting)

    def flip(setting: str) -> None:
        session.submit(SetFog(**{setting: not is_on(setting)}))

    command = partial(Command, menu="Map", group="fog")
    return [
        command("fog.cover_all", title="Cover all with fog", run=lambda: session.submit(CoverAll())),
        command("fog.reveal_all", title="Reveal all", run=lambda: session.submit(RevealAll())),
        *(
            command(f"fog.{name}", title=title, run=partial(flip, name), checked=partial(is_on, name))
            for name, title in _SWITCHES.items()
        ),
    ]


def fill_sight_menu(menu: QMenu, session: Session, token_id: int) -> None:
    """Only where the fog goes by line of sight."""
    state = session.table.shown
    token = state.get(Token, token_id)
    fog, figure = fog_over(state, token.scene), state.find(Figure, token.owner)
    if fog is None or not fog.sight:
        return
    if figure is None or figure.scene != CAMPAIGN_WIDE:
        flip = SetSight(token=token.id, sees=not token.sees)
        entry(menu, "Sees for the players", partial(session.submit, flip), on=token.sees)
    lights = branch(menu, "Carries a light")
    for reach, name in sorted(({token.light: "Its own"} | _CARRIED).items()):
        carry = partial(session.submit, SetSight(token=token.id, light=reach))
        entry(lights, f"{name}\t{reach:g} cells" if reach else name, carry, on=reach == token.light)

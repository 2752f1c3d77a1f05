"""Tells the GM, before a foe is made, whether the players will see it."""

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Figure
from zidara_vtt.model.runner import Script, run
from zidara_vtt.model.tokens import token_of
from zidara_vtt.render import theme
from zidara_vtt.ui.session import Session
from zidara_vtt.ui.widgets.cards.parts import Text


def who_sees(session: Session, action: Action) -> Text | None:
    """Found by taking the action on a draft that is thrown away."""
    state, scene = session.table.state, session.scene
    try:
        draft = run(replace(action, scene=scene), state, session.table.system, Script()).draft
    except Refusal:
        return None
    new = [who for who in draft.everything_in(scene) if isinstance(who, Figure) and not draft.before(who)]
    if not new:
        return None
    seen, it = sum(not who.hidden for who in new), "it" if len(new) == 1 else "them"
    when = "" if session.on_show else ", once this is on show"
    if not seen:
        words = f"The players won't see {it}: {'under the fog' if new[0].fogged else 'hidden'}."
    elif seen < len(new):
        words = f"The players will see {seen} of the {len(new)}{when}. The fog hides the rest."
    elif session.gm.canvas.fog and not token_of(draft, scene, new[0].id):
        words = (
            f"The players will see {it}{when}: fog hides only what has a token. Point at the map and press N."
        )
    else:
        words = f"The players will see {it}{when}."
    return Text(words, theme.GOLD if seen else theme.SECRET, 13, bold=True, lines=0, key="seen")

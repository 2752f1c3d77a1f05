"""A game with no rules, for testing the core without leaning on a real one."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.gauges import Gauges
from zidara_vtt.model.prompts import Dice
from zidara_vtt.views.canvas import Band, Dressing, Movement


class Gamble(Action, frozen=True, kw_only=True, tag="gamble"):
    """Roll a d6 against a d8, and choose whether to roll a d4 as well."""

    def apply(self, draft):
        mine, theirs = yield from draft.roll(
            "Gamble", [Dice("Mine", (6,), "crew"), Dice("Theirs", (8,), "foe")]
        )
        draft.tell(f"{mine[0]} against {theirs[0]}.")
        if (yield from draft.confirm("again", "Go again?", likely=False)):
            (again,) = yield from draft.roll("Again", [Dice("Mine", (4,), "crew")])
            draft.tell(f"Then {again[0]}.")
        draft.update(draft.campaign, name=f"Rolled {mine[0]}")


class PlainGame:
    key = "plain"
    title = "Plain"
    records = ()
    actions = (Gamble,)
    examples = {}  # noqa: RUF012

    def figures(self, state, scene):
        return []

    def movement(self, state, token):
        return Movement(3, False, (Band("Close", 1), Band("Near", 6)), "Far")

    def walk(self, draft, token, cost):
        draft.require(cost <= 3, "Too far.")

    def copy_figure(self, draft, figure):
        return None

    def forget(self, draft, record):
        pass

    def adopt(self, draft, record, box):
        return True

    def gm_view(self, state, scene):
        return Dressing({}, ()), None

    player_view = gm_view

    def gauges(self, state, scene):
        return Gauges("Round", 0, ())

    def describe(self, state, scene, *, public):
        return {"clocks": []}

    def describe_characters(self, state, *, public):
        return []

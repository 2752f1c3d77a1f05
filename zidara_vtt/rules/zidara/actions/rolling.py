"""The roll."""

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.play import rolling, rounds
from zidara_vtt.rules.zidara.play.building import Build


class Roll(Build, frozen=True, kw_only=True, tag="roll"):
    """Act, answer, move, heal, ward or lead. The roll is built from a `set_action`, less the lines in
    `leave_out`, plus each line or known tag in `bring` for 1 Aura and each action in `combo`; `beyond`
    costs 1 Resolve. Or it is just the `dice` of its `intents`. `fits` names the conditions that give or
    cost a step (left out, those that always do). `mechanic` offers an archetype's +2 on any of its dice.
    The faces are the roller's dice in order, then one roll for each thing opposing them that has none
    standing."""

    def apply(self, draft: Draft) -> Steps[None]:
        yield from rolling.roll(draft, self)
        if any(intent.to == "answer" for intent in self.intents):
            rounds.settle_free_play(draft)


ACTIONS = (Roll,)

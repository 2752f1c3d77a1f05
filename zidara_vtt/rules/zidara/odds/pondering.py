"""The odds of a turn that is still being built."""

from dataclasses import dataclass

from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.state import State
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.zidara.actions.turns import Defend
from zidara_vtt.rules.zidara.odds.choices import compared, courses
from zidara_vtt.rules.zidara.odds.faces import TooManyWaysError
from zidara_vtt.rules.zidara.odds.known import known_build, without_secrets
from zidara_vtt.rules.zidara.play.building import Build
from zidara_vtt.rules.zidara.play.preview import Preview, preview
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.views.odds import Odds


@dataclass(frozen=True)
class Pondering:
    """The roll's odds, once it is aimed. Until then, and for a Defend, what they could do about what is
    coming at them; an answer has both. `worked` is the GM's preview of the roll, if there is one to hand."""

    state: State
    system: RuleSystem
    scene: int
    build: Build
    defend: Defend | None = None
    worked: Preview | None = None

    def odds(self, *, public: bool) -> Odds | None:
        state, build, defend = self.state, self.build, self.defend or Defend(who=self.build.who)
        if public:
            state = without_secrets(state, self.scene)
            build = known_build(state, self.scene, build)
            defend = replace(defend, pull=defend.pull if state.lookup(int(defend.pull or 0)) else None)
        roll = None
        if self.defend is None:
            worked = (not public and self.worked) or preview(state, self.system, self.scene, build)
            roll = worked.odds(public=public)
            if roll and all(intent.to != "answer" for intent in build.intents):
                return roll
        try:
            found = courses(state, self.system, self.scene, build, defend, public=public)
        except (Refusal, TooManyWaysError):
            found = []
        if not found:
            return roll
        choice = compared(state.get(Character, int(build.who)).name, found)
        return (
            replace(roll, plots=choice.plots + roll.plots, notes=choice.notes + roll.notes)
            if roll
            else choice
        )

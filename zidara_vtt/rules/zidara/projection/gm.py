"""The GM's view of the game."""

from zidara_vtt.model.boxes import boxes
from zidara_vtt.model.records import Named
from zidara_vtt.model.state import Reader
from zidara_vtt.model.tokens import tokens_in
from zidara_vtt.rules.zidara.gm_views import CharacterView, GmTable, TelegraphView, ThreatView
from zidara_vtt.rules.zidara.odds.forecast import forecast_of, forecasts
from zidara_vtt.rules.zidara.play import telegraphing
from zidara_vtt.rules.zidara.play.blows import blows
from zidara_vtt.rules.zidara.play.landing import in_order
from zidara_vtt.rules.zidara.play.table import clocks, party_of, round_of
from zidara_vtt.rules.zidara.projection import common, places
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, Threat
from zidara_vtt.rules.zidara.starters import kinds
from zidara_vtt.views.canvas import Dressing


def gm_view(state: Reader, scene: int) -> tuple[Dressing, GmTable]:
    now, coming = round_of(state, scene), blows(state, scene)
    on_map = {token.owner for token in tokens_in(state, scene)}
    stakes = [stake for stake in state.all(Stake, scene) if stake.listed]
    goals = [stake for stake in stakes if stake.trap is None]
    spent, budget = telegraphing.budget(state, scene)
    ahead = forecasts(state, scene, coming)
    telegraphs = tuple(
        TelegraphView(
            telegraph.id,
            telegraph,
            common.route(state, telegraph, public=False),
            common.remark(state, telegraph, coming, public=False),
            telegraphing.is_defended(state, telegraph),
            tuple(
                b.aimed_at
                for b in coming
                if b.telegraph.id == telegraph.id and state.find(Character, b.aimed_at)
            ),
            forecast_of(state, scene, telegraph) if telegraph.state == "draft" else ahead.get(telegraph.id),
        )
        for telegraph in common.on_table(state, scene, public=False)
    )
    crew = state.all(Character)
    present = {who.id for who in crew if who.present}
    elsewhere = {
        key: box.name for box in boxes(state, scene) if present.isdisjoint(box.holds) for key in box.holds
    }
    return common.dressing(state, scene, coming, public=False), GmTable(
        round=now,
        party=party_of(state),
        spent=spent,
        budget=budget,
        telegraphs=telegraphs,
        can_repeat=now.in_rounds and bool(telegraphing.repeatable(state, scene)),
        stakes=tuple(stakes),
        clocks=tuple(clocks(state, scene)),
        threats=tuple(
            ThreatView(threat.id, threat, threat.id in on_map, elsewhere.get(threat.id, ""))
            for threat in state.all(Threat, scene)
        ),
        crew=tuple(
            CharacterView(c.id, c, now.turn(c.id), *common.status(now, c), c.id in on_map) for c in crew
        ),
        conditions=tuple(kinds(state)),
        next_landing=state.get(Named, in_order(state, coming)[0].victim).name if coming else "",
        settled=bool(goals) and all(stake.state != "open" for stake in goals),
        site=places.site_view(state, scene),
    )

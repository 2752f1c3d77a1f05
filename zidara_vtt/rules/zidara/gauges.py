"""What the timeline plots. A die is counted by its sides."""

from zidara_vtt.model.gauges import Gauges, read_off
from zidara_vtt.model.state import Reader
from zidara_vtt.rules.zidara.dice import dice_of
from zidara_vtt.rules.zidara.play.table import clocks, round_of
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.threats import Stake, holding_up

_CLOCKS = "Clock dice"


def gauges(state: Reader, scene: int) -> Gauges:
    now, stakes = round_of(state, scene), [stake for stake in state.all(Stake, scene) if stake.listed]
    crew = read_off(
        (who for who in state.all(Character) if who.status != "absent"),
        {
            "Hurt": lambda who: who.hurt,
            "Aura": lambda who: who.aura,
            "Resolve": lambda who: who.resolve,
            "Armour die": lambda who: sum(dice_of(who.armour)),
            "Confidence die": lambda who: who.confidence,
        },
    )
    readings = (
        *read_off(clocks(state, scene), {_CLOCKS: lambda clock: clock.die}),
        *read_off((stake for stake in stakes if stake.clock_start), {_CLOCKS: lambda stake: stake.clock}),
        *crew,
        *read_off(stakes, {"Tags left on the stakes": lambda stake: len(holding_up(stake))}),
    )
    return Gauges("Round", now.number if now.in_rounds else 0, readings)

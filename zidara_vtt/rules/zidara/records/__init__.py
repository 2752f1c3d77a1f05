"""What a Zi'Dara campaign stores."""

from zidara_vtt.model.records import Record
from zidara_vtt.rules.zidara.records.conditions import OwnCondition
from zidara_vtt.rules.zidara.records.crew import Character, Party
from zidara_vtt.rules.zidara.records.round import Round, Telegraph
from zidara_vtt.rules.zidara.records.site import Site, Thing
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat

RECORDS: tuple[type[Record], ...] = (
    Character,
    Party,
    Threat,
    Stake,
    Clock,
    Telegraph,
    Round,
    OwnCondition,
    Site,
    Thing,
)

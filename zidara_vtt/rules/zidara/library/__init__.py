"""The campaign's library: threats, characters and conditions kept for reuse."""

from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.records import Record
from zidara_vtt.rules.zidara.library import actions, exchange
from zidara_vtt.rules.zidara.library.entries import Kept

RECORDS: tuple[type[Record], ...] = (Kept,)
ACTIONS: tuple[type[Action], ...] = (*actions.ACTIONS, *exchange.ACTIONS)

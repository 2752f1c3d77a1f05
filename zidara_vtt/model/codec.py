"""Records and actions to and from JSON, with msgspec's complaints put in plain words."""

import re
from difflib import get_close_matches
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions import COMMON_ACTIONS
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.notes import Handout
from zidara_vtt.model.order import SceneOrder
from zidara_vtt.model.records import Record
from zidara_vtt.model.scene import COMMON_RECORDS
from zidara_vtt.model.system import RuleSystem

_PLAINER = (
    (r"Expected `str` matching regex .*", "it can't be blank or hold control characters"),
    (r"Object contains unknown field `(.*)`", r'there is no field "\1"'),
    (r"Object missing required field `(.*)`", r'"\1" is missing'),
    (r"Invalid enum value (.*)", r"\1 is not one of the values allowed"),
    (r"`int \| str( \| null)?`", "a name"),
    (r"(`int( \| null)?`), got `float`", r"\1, got one with a decimal point"),
    (r"`int( \| null)?`", "a whole number"),
    (r"`float( \| null)?`", "a number"),
    (r"`str( \| null)?`", "text"),
    (r"`bool( \| null)?`", "true or false"),
    (r"`array( \| null)?`", "a list"),
    (r"`object( \| null)?`", "an object"),
    (r"of length <=", "of a length up to"),
    (r"of length >=", "of a length of at least"),
    (r">=", "of at least"),
    (r"<=", "of at most"),
    (r"^Expected", "expected"),
    (r"`", ""),
)


def plainly(error: msgspec.DecodeError) -> str:
    message, _, where = str(error).partition(" - at `$")
    for pattern, words in _PLAINER:
        message = re.sub(pattern, words, message)
    where = where.rstrip("`").lstrip(".")
    return f'in "{where}", {message}' if where else message


class Codec:
    def __init__(self, system: RuleSystem) -> None:
        self.actions = {kind.key(): kind for kind in (*COMMON_ACTIONS, *system.actions)}
        self._records: msgspec.json.Decoder[Record] = msgspec.json.Decoder(
            reduce(or_, (*COMMON_RECORDS, SceneOrder, Handout, *system.records))
        )

    def decode_record(self, data: bytes | str) -> Record:
        return self._records.decode(data)

    def checked(self, record: Record) -> Record:
        """The record as it will read back: msgspec writes values, like NaN, that it then refuses."""
        try:
            return self.decode_record(msgspec.json.encode(record))
        except msgspec.DecodeError as error:
            raise Refusal(f"That {record.noun} can't be stored: {plainly(error)}.") from None

    def action(self, fields: Any) -> Action:
        """An action from decoded JSON."""
        name = fields.get("do") if isinstance(fields, dict) else None
        if not isinstance(name, str):
            raise Refusal('An action is a JSON object that names itself in "do".')
        if name not in self.actions:
            hint = "".join(f' Did you mean "{near}"?' for near in get_close_matches(name, self.actions, 1))
            raise Refusal(f'There is no action called "{name}".{hint}')
        try:
            return msgspec.convert(fields, self.actions[name])
        except msgspec.DecodeError as error:
            raise Refusal(f"Can't {name.replace('_', ' ')}: {plainly(error)}.") from None

    def encode_action(self, action: Action) -> bytes:
        try:
            return msgspec.json.encode(action)
        except UnicodeEncodeError:
            raise Refusal("That text holds something that is not a character.") from None

    def decode_action(self, data: bytes | msgspec.Raw) -> Action:
        return self.action(msgspec.json.decode(data))

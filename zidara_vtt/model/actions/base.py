"""The base of every action. An action's docstring is its entry in the manual."""

from typing import Any

from msgspec import Struct

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Ref
from zidara_vtt.model.prompts import Steps


class Action(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="do"
):
    """`scene` defaults to the scene on show. `overrule` sets the game's refusals aside."""

    scene: Ref | None = None
    overrule: bool = False

    def apply(self, draft: Draft) -> Steps[None] | None:
        """Carry the action out; as a generator if it needs rolls or choices."""
        raise NotImplementedError

    @classmethod
    def key(cls) -> str:
        return str(cls.__struct_config__.tag)

    def given(self, *names: str) -> dict[str, Any]:
        """Those of an edit's fields that were filled in."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}

import pytest

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.zones import AddZone, EditGroundTag


def test_a_ground_tag_cannot_take_the_name_of_another(plain_table):
    plain_table.play(AddZone(name="Cellar", tags=("Dark", "Damp")))
    with pytest.raises(Refusal, match="Cellar already has the tag dark"):
        plain_table.play(EditGroundTag(zone="Cellar", tag="Damp", name="dark"))
    plain_table.play(EditGroundTag(zone="Cellar", tag="Damp", name="DAMP"))
    (zone,) = plain_table.gm_view(plain_table.state.campaign.showing).canvas.zones
    assert [tag.name for tag in zone.tags] == ["Dark", "DAMP"]

import pytest

from tests.formats.samples import png, uvtt
from tests.plain_game import PlainGame
from tests.storage.campaign import reopened
from zidara_vtt import campaigns
from zidara_vtt.errors import Refusal
from zidara_vtt.formats import read_map_bytes
from zidara_vtt.model.scene import Scene


class WithExample(PlainGame):
    examples = {"inn": ("A night at the inn", "One room.")}  # noqa: RUF012


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    """Stands in for the folders of sample maps and examples."""
    monkeypatch.setattr(campaigns, "sample_map", lambda name: tmp_path / name)
    monkeypatch.setattr(campaigns, "resource", lambda _, name: tmp_path / name)
    return tmp_path


def test_a_campaign_from_maps_holds_only_those_with_the_first_on_show(tmp_path):
    maps = [read_map_bytes(uvtt(image=""), "Inn.uvtt"), read_map_bytes(png(), "Inn.png")]
    campaigns.create_from_maps(tmp_path / "Autumn.zidara", PlainGame(), maps)
    with reopened(tmp_path / "Autumn.zidara") as table:
        first, second = table.state.all(Scene)
        assert (table.state.campaign.name, first.name, second.name) == ("Autumn", "Inn", "Inn 2")
        assert table.state.campaign.showing == first.id
        assert table.picture(second.picture) == png()


@pytest.mark.parametrize(("action", "image_px"), [("rename_scene", (80, 60)), ("add_scene", None)])
def test_an_example_is_set_up_on_its_map_if_it_has_one(bundled, action, image_px):
    if image_px:
        (bundled / "inn.uvtt").write_bytes(uvtt())
    (bundled / "inn.setup.jsonl").write_text(f'{{"do": "{action}", "name": "Taproom"}}')
    campaigns.create_example(bundled / "new.zidara", WithExample(), "inn")
    with reopened(bundled / "new.zidara") as table:
        assert table.state.campaign.name == "A night at the inn"
        assert [(scene.name, scene.image_px) for scene in table.state.all(Scene)] == [("Taproom", image_px)]
        assert table.history.latest(1) == []


def test_an_unknown_example_names_the_known_ones(tmp_path):
    with pytest.raises(Refusal, match=r'called "castle"\. It has inn'):
        campaigns.create_example(tmp_path / "new.zidara", WithExample(), "castle")

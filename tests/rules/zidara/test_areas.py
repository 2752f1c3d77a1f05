"""Item 35's area die, and telegraphs at an area."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.rules.zidara.every_way import action, by_count, every_way
from tests.rules.zidara.game import to
from zidara_vtt.model.scene import Zone
from zidara_vtt.rules.zidara.odds.faces import mean
from zidara_vtt.rules.zidara.odds.splits import ranked
from zidara_vtt.rules.zidara.records.threats import Threat


@pytest.fixture
def field(game):
    """Ash, an Elementalist, at 5, 5, with a rat 2 squares to the right and another 4."""
    game.sheet("Ash", archetypes=["Elementalist"])
    for name, x in (("Near rat", 7), ("Far rat", 9)):
        game.do("add_threat", name=name, challenge=2, at=[x, 5])
    game.place(Ash=[5, 5], Bex=[0, 0], Cal=[0, 1], Ogre=[20, 15])
    return game


def blast(shape, **more):
    return to("area", None, "d4", shape=shape, **more), to("strip", None, "d4")


def down(game):
    return [name for name in ("Near rat", "Far rat") if game[name].fallen]


@pytest.mark.parametrize(
    ("shape", "size", "fallen"),
    [("burst", 1, 0), ("burst", 2, 1), ("cone", 3, 1), ("line", 1, 1), ("line", 2, 2)],
)
def test_the_area_die_gives_a_burst_or_cone_of_its_roll_and_a_line_of_twice_that(field, shape, size, fallen):
    field.roll(
        "Ash",
        *blast(shape, toward=[9, 5]),
        set_action="Fight",
        faces=[size] + [3] * bool(fallen) + [1] * fallen,
    )
    assert len(down(field)) == fallen


def test_everyone_in_it_defends_alone_friends_too(field):
    field.place(Cal=[6, 5])
    field.roll("Ash", *blast("line", toward=[9, 5]), faces=[2, 3, 2, 4, 1])
    assert (field["Cal"].armour, down(field)) == (1, ["Far rat"])


def test_it_may_be_shrunk_or_widened_and_is_drawn_until_the_round_ends(field):
    field.roll("Ash", *blast("burst"), faces=[2, 3, 1], choose={"widen": "yes", "size": "3"})
    (area,) = field.table.player_view().canvas.areas
    assert (len(area.cells), down(field), field["Ash"].aura) == (49, ["Near rat"], 4)
    field.do("end_round")
    assert field.table.player_view().canvas.areas == ()


def test_a_wall_shelters_from_it(field):
    field.do("add_wall", points=[[8, 0], [8, 12]])
    field.roll("Ash", *blast("line", toward=[9, 5]), faces=[3, 3, 1])
    assert down(field) == ["Near rat"]


def test_the_area_uses_a_split_and_needs_an_elementalist(field):
    three = [to("area", None, "d2"), to("strip", None, "d2"), to("study", None, "d2")]
    field.refuses("splits into 2 dice at most", "roll", who="Ash", set_action="Fight", intents=three)
    field.refuses("Only an Elementalist", "roll", who="Bex", intents=blast("burst"))
    field.refuses("one area, and another die", "roll", who="Ash", intents=three[:1], overrulable=False)


def test_without_a_map_the_table_says_who_is_in_it(game):
    game.sheet("Ash", archetypes=["Elementalist"])
    game.roll("Ash", *blast("burst"), faces=[2, 3, 1], choose={"in_area": ["no", "no", "yes"]})
    assert game.tags("Ogre") == ["Bulk", "Reach"]


def test_a_telegraph_at_an_area_hits_whoever_is_there_when_it_lands_and_then_goes(field):
    field.do("telegraph", intent="Fire", dice=["d8"], area={"at": [0, 0], "length": 1}, draft=True)
    assert field.table.player_view().canvas.zones == ()
    field.do("turn_up_telegraphs")
    assert [zone.name for zone in field.table.player_view().canvas.zones] == ["The burst"]
    field.do("walk_token", token="Bex", to=[3, 0])
    field.do("end_round", faces=[1, 7])
    assert (field["Cal"].armour, field["Bex"].hurt, field.table.state.all(Zone, field.scene)) == (1, 0, [])


@pytest.mark.parametrize("purpose", ["strip", "push"])
def test_the_players_hear_nothing_of_a_hidden_threat_that_it_catches(field, purpose):
    field.do("add_threat", name="Eel", challenge=3, at=[5, 6], tags=["Slick", "Long"], hidden=True)
    field.table.set_setting("real_dice", True)
    intents = [to("area", None, "d4"), to(purpose, None, "d4")]
    field.table.submit(field.table.codec.action({"do": "roll", "who": "Ash", "intents": intents}))
    for answer in ((2,), "no", "2"):
        field.table.answer(answer)
    prompt = field.table.prompt
    assert prompt.title.endswith("Near rat and Eel") and prompt.public.endswith(" Near rat")
    field.table.answer((3, 1, 2))
    assert "Near rat" in field.heard and "unseen" not in field.heard and "d6" not in field.heard


def test_splits_of_an_area_are_ranked_by_the_foes_that_they_really_fell(field):
    build = action(field, who="Ash", intents=blast("burst"), set_action="Fight")
    splits = ranked(field.table.state, field.table.system, field.scene, build)

    def felled(draft):
        return sum(threat.fallen for threat in draft.all(Threat, draft.scene))

    field.place(Bex=[20, 0], Cal=[20, 1])
    for split in splits:
        real = every_way(field, replace(build, intents=split.intents), felled)
        assert split.wins.rolled == by_count(real, len(split.wins.rolled) - 1)
    assert [split.name for split in splits] == ["d4, d4", "d2, d6", "d6, d2"]
    assert (mean(splits[0].wins.rolled), splits[0].reach) == (Fraction(3, 8), "catches 1.0 foes")


def test_without_a_map_each_split_of_an_area_gives_its_size(game):
    game.sheet("Ash", archetypes=["Elementalist"])
    build = action(game, who="Ash", intents=blast("burst"), set_action="Fight")
    splits = ranked(game.table.state, game.table.system, game.scene, build)
    assert [split.reach for split in splits] == [f"50% for size {size}+" for size in (2, 3, 4)]

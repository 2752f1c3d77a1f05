"""The rooftop exchange, by mouse and keys with real dice."""

from zidara_vtt.rules.avatar.system import Avatar
from zidara_vtt.table import Table

CAPTAIN, WATCH = "Captain Oshen", "Harbour Watch"


def begin(gm, *approaches):
    gm.enter()
    for name, approach in zip((CAPTAIN, WATCH, "Toma", "Renzu", "Ilka"), approaches, strict=True):
        gm.approach(name, approach)
    gm.enter()


def first_exchange(gm):
    begin(gm, "attack", "attack", "defend", "defend", "evade")
    gm.roll("2 4")
    gm.use("Earth Armor")
    gm.roll("5 2")
    gm.use("Parry")
    gm.enter()
    gm.use("Fire Blade", "Renzu", react="yes")
    gm.use("Strike", "Ilka", option="hammer")
    gm.use("Strike")
    gm.enter()
    gm.chip("bonus:Acting on the answers")
    gm.roll("4 2")
    gm.use("Test Balance")
    gm.enter()
    gm.answer()


def second_exchange(gm):
    begin(gm, "defend", "evade", "attack", "attack", "evade")
    gm.use("Retaliate")
    gm.use("Fire Whip", "Renzu", harm="condition", condition="Insecure")
    gm.enter()
    gm.roll("6 4")
    gm.use("Earth Gauntlet", harm="condition", condition="Afraid")
    gm.use("Strike", WATCH, option="weak point")
    gm.roll("5 3")
    gm.use("Bludgeon", response="close")
    gm.enter()
    gm.click(gm.token(WATCH))
    gm.use("Bolster or Hinder", "Toma", status="Impaired")
    gm.roll("1 3")
    gm.use("Test Balance")
    gm.enter()
    gm.answer(lose="flee")


def records(table):
    return [list(table.state.everything_in(scene)) for scene in (0, table.state.campaign.showing)]


def test_the_example_ends_as_its_list_of_actions_does_in_100_gestures_or_fewer(on_the_roof, rooftop):
    gm = on_the_roof()
    gm.click(gm.token("Ilka"))
    gm.roll("3 4", question="way")
    first_exchange(gm)
    second_exchange(gm)

    scripted = Table.open(rooftop(None), {"avatar": Avatar()})
    expected = records(scripted)
    scripted.close()
    assert gm.refusals == []
    assert records(gm.session.table) == expected
    assert gm.record(CAPTAIN).lost == "yes"
    print(f"The rooftop exchange took {gm.gestures} gestures.")
    assert gm.gestures <= 100

"""Whole conflicts, by real gestures."""

from PySide6.QtCore import Qt

from tests.ui.widgets.gestures import click, popup
from zidara_vtt.campaigns import create_example
from zidara_vtt.locate import resource
from zidara_vtt.rules.dune.system import Dune
from zidara_vtt.script import play_line
from zidara_vtt.table import Table


def the_approach(gm):
    gm.button("Start conflict")
    gm.drag(gm.piece("Ornithopter", "Kara"), gm.box("Patrol lane"))
    gm.chip("subtle")
    gm.click(gm.card("Kara", "drive:duty"))
    gm.set("focus", "Stealth")
    gm.roll("4 11")
    gm.button("Keep the Initiative")
    gm.drag(gm.piece("Ornithopter", "Nasir"), gm.box("Ridge"))
    gm.chip("bold")
    gm.set("focus", "Pilot")
    gm.roll("3 9")
    gm.choose("Patrol ornithopter")
    gm.choose("Ridge")
    gm.button("Pass")

    gm.click(gm.piece("Ornithopter", "Nasir"))
    gm.click(gm.piece("Arcuri pilot"))
    gm.click(gm.card("Nasir", "skill:move"))
    gm.set("focus", "Pilot")
    gm.set("defence", "Made possible by", "Patrol ornithopter")
    gm.roll("9 17", "6 10")
    gm.choose("no")
    gm.menu_at(gm.piece("Patrol ornithopter"))
    gm.pick("Set aside")


def the_turret(gm):
    gm.click(gm.card("Cannon turret", "reveal"))
    gm.click(gm.piece("Cannon turret"))
    gm.click(gm.piece("Nasir"))
    gm.set("skill", "Battle 6")
    gm.set("defence", "Made possible by", "Ornithopter")
    gm.chip(f"guard:{gm.view('Personal shield').id}")
    gm.roll("9 15", "5 8")
    gm.choose("no")
    track = gm.view("Defeat Nasir").track
    assert (track.progress, track.requirement) == (3, 4) and "3 of 4" in gm.shared()

    gm.drag(gm.piece("Ornithopter", "Kara"), gm.box("Facility"))
    gm.enter()
    gm.click(gm.piece("Kara"))
    gm.set("more", "Create an asset")
    gm.type("Security access")
    gm.click(gm.box("Facility"))
    gm.chip("dice:3")
    gm.roll("5 12 18")
    gm.button("Pass")
    gm.drag(gm.piece("Security access"), gm.box("Ridge"))
    gm.chip("subtle")
    gm.roll("7 10")
    gm.key(Qt.Key.Key_K)
    gm.click(gm.piece("Security access"))
    gm.click(gm.piece("Cannon turret"))
    gm.chip("dice:3")
    gm.roll("3 8 12")
    gm.button("End")


def the_commander(gm):
    gm.drag(gm.piece("Kara"), gm.box("Command room"))
    gm.click(gm.card("Base commander", "reveal"))
    gm.click(gm.card("Knife"))
    gm.click(gm.piece("Base commander"))
    gm.click(gm.card("Kara", "skill:battle"))
    gm.click(gm.card("Kara", "drive:duty"))
    gm.roll("8 16", "9 14")
    gm.choose("yes")
    gm.choose("no")
    while gm.window.session.prompt:
        gm.enter()
    gm.click(gm.piece("Kara"))
    gm.set("more", "Gain information")
    gm.type("what the commander knows")
    gm.click(gm.card("Kara", "skill:communicate"))
    gm.roll("1 9")
    gm.choose("2")


def test_the_raid_by_gestures_ends_as_its_list_of_actions_does(on_the_raid, tmp_path):
    gm = on_the_raid()
    the_approach(gm)
    the_turret(gm)
    the_commander(gm)

    create_example(path := tmp_path / "scripted.zidara", Dune(), "facility-raid")
    scripted = Table.open(path, {"dune": Dune()})
    for line in resource("examples", "facility-raid.play.jsonl").read_text(encoding="utf-8").splitlines():
        play_line(scripted, line, tmp_path)
    session = gm.window.session
    assert gm.refusals == []
    assert [line.text for line in session.gm.log] == [
        line.text for line in scripted.gm_view(session.scene).log
    ]
    for scene in (0, session.scene):
        assert list(session.table.state.everything_in(scene)) == list(scripted.state.everything_in(scene))
    scripted.close()
    print(f"The raid took {gm.gestures} gestures.")
    assert gm.gestures <= 100


def add_two(gm, ours, theirs):
    gm.click(gm.middle(gm.window.desk.footer.strip.add))
    gm.line(ours)
    gm.key(Qt.Key.Key_N)
    gm.type(theirs)
    click(popup().preview, 0, "rank:notable")
    gm.enter()


def test_a_duel_is_set_up_from_nothing_and_fought(from_nothing):
    gm = from_nothing
    add_two(gm, "Ana, battle 6, duty 7, with Knife (Q1, in hand)", "Count, with Rapier (in hand, parries)")
    gm.chip("layout:duel")
    assert len(gm.table.zones) == 6 and gm.zone_of("Count") == "Count"
    gm.drag(gm.piece("Knife"), gm.box("Ana's right guard"))
    gm.drag(gm.piece("Rapier"), gm.box("Count's left guard"))
    gm.enter()
    assert gm.table.turn.heading == "Duel, round 1"

    gm.drag(gm.piece("Knife"), gm.box("Count's left guard"))
    gm.enter()
    gm.button("Pass")
    gm.click(gm.piece("Knife"))
    gm.click(gm.piece("Count"))
    assert gm.tray.page.control(f"guard:{gm.view('Rapier').id}").text() == "Rapier +1"
    gm.roll("18 19", "1 2")
    gm.choose("yes")

    assert gm.refusals == [] and gm.view("Count").standing.defeated
    assert "Count is defeated." in gm.heard()


def test_an_intrigue_is_laid_out_and_its_hidden_link_stays_off_the_shared_screen(from_nothing):
    gm = from_nothing
    add_two(gm, "Ana, com 7, with Rumour (intangible, temporary)", "Baron, communicate 5")
    gm.chip("layout:intrigue")
    session = gm.window.session
    assert len(session.gm.canvas.links) == len(session.player.canvas.links) + 1
    gm.enter()
    gm.drag(gm.piece("Rumour"), gm.box("The host's circle"))
    gm.set("pay", "Add Threat")
    gm.enter()
    assert (gm.zone_of("Rumour"), gm.table.pools.threat) == ("The host's circle", 4)
    gm.button("Pass")
    gm.click(gm.piece("Rumour"))
    gm.click(gm.piece("Baron"))
    assert gm.tray.page.control("skill").text() == "Communicate 7 ▾"
    gm.roll("9 19", "5 18")

    assert gm.refusals == [] and "2 of 5" in gm.shared()

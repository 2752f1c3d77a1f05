import pytest
from PySide6.QtCore import Qt

from tests.ui.widgets.gestures import choose, click, entries, popup
from zidara_vtt.rules.zidara.actions.stakes import RemoveClock, RemoveStake
from zidara_vtt.rules.zidara.records.threats import Effect

ALARM, PLATE = "The Keeper wakes", "Pressure Plate on the Fifth Step"
ESC = Qt.Key.Key_Escape


@pytest.fixture
def gm(in_the_vaults):
    """At the top of the stair with its trap found, and the Site tab in front."""
    hands = in_the_vaults(1, {"do": "add_scene", "name": "Crypt"})
    hands.tab("Site")
    return hands


def site(gm):
    return gm.window.session.gm.game.site


def crew_in(gm, name):
    return [who.name for place in site(gm).places if place.box.name == name for who in place.crew]


def write(gm, text):
    gm.type(text)
    gm.enter()


def on_sheet(gm, panel, key):
    gm.click(gm.part(gm.window.desk.sheets.cards, panel, key))


def test_one_click_generates_a_site_and_leaves_the_shared_screen_alone(at_the_manor):
    gm = at_the_manor()
    before = gm.window.session.player
    gm.tab("Site")
    gm.click(gm.part(gm.window.desk.site.head, "invitation", "generate"))
    assert len(gm.window.desk.site.places.ids()) >= 5 and not gm.window.session.on_show
    assert gm.window.session.player == before
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert site(gm) is None and gm.window.desk.site.head.ids() == ["invitation"]


def test_a_site_is_generated_to_measure_or_dropped_with_esc(at_the_manor):
    gm = at_the_manor()
    gm.tab("Site")
    measure = gm.part(gm.window.desk.site.head, "invitation", "measure")
    gm.click(measure)
    gm.key(ESC)
    assert len(gm.window.session.gm.scenes) == 1
    gm.click(measure)
    click(popup().preview, 0, "places:9")
    click(popup().preview, 0, "challenge:5")
    gm.enter()
    assert len(site(gm).places) >= 9 and gm.window.session.gm.game.round.challenge == 5


def test_a_site_is_built_and_entered_from_the_dock_alone(at_the_manor):
    gm = at_the_manor()
    dock = gm.window.desk.site
    gm.tab("Site")
    gm.click(gm.part(dock.head, "invitation", "new"))
    write(gm, "The <b>& caves")
    gm.click(gm.part(dock.story, "places", "add_place"))
    write(gm, "Mouth: Wet, ?Watched")
    gm.click(gm.place("Mouth", "join"))
    gm.pick("A new place…")
    write(gm, "Pool")
    for entry, text in (
        ("Add a threat…", "2 eels d4"),
        ("Add a trap…", "Net: Hauls you up d6"),
        ("Add a thing…", "?Oar"),
    ):
        gm.click(gm.place("Pool", "add"))
        gm.pick(entry)
        write(gm, text)
    gm.click(gm.place("Mouth", "stock"))
    gm.faces("6")
    mouth, pool = site(gm).places
    assert [(tag.name, tag.hidden) for tag in mouth.box.tags] == [("Wet", False), ("Watched", True)]
    assert [thing.kind for thing in mouth.things] == ["prize"]
    assert (len(pool.threats), pool.traps[0].trap.dice, pool.things[0].hidden) == (2, (6,), True)
    gm.button("Show to players")
    gm.button("Go in")
    assert len(crew_in(gm, "Mouth")) == 4
    prize = mouth.things[0]
    gm.click(gm.place("Mouth", f"thing:{prize.id}"))
    gm.menu("Bram takes")
    assert gm.record("Bram").items[-1].name == prize.item and site(gm).alarm.die == 6


def test_the_crew_splits_up_and_the_tray_offers_each_group_its_ways(gm):
    gm.click(gm.place("The scriptorium", "some"))
    gm.key(ESC)
    assert crew_in(gm, "The scriptorium") == []
    gm.click(gm.place("The scriptorium", "some"))
    gm.pick("Vesk")
    assert crew_in(gm, "The stair") == ["Isolde", "Bram"]
    gm.chip("go:The scriptorium:The stair")
    assert len(crew_in(gm, "The scriptorium")) == 3
    gm.click(gm.place("The stair", "go"))
    gm.chip("leave_site")
    assert crew_in(gm, "The stair") == [] and "The way out" in gm.heard()


def test_a_hidden_or_one_way_line_is_not_offered_in_the_tray(gm):
    way = f"way:{gm.record('The scriptorium').id}"
    for entry, offered in (
        ("One way, to here", False),
        ("One way, from here", True),
        ("Hidden from the crew", False),
    ):
        gm.click(gm.place("The stair", way))
        gm.pick(entry)
        assert (gm.tray.page.control("go:The scriptorium") is not None) == offered


def test_the_alarm_steps_down_by_a_button_a_key_and_the_tray(gm):
    gm.click(gm.part(gm.window.desk.site.head, "site", "noise"))
    gm.key(Qt.Key.Key_W, Qt.KeyboardModifier.ShiftModifier)
    gm.key(Qt.Key.Key_N, Qt.KeyboardModifier.ShiftModifier)
    assert gm.record(ALARM).die == 2
    gm.chip("time")
    assert gm.record(ALARM).sentence in gm.shared() and gm.tray.page.control("time") is None


def test_one_click_puts_the_secret_on_the_shared_screen(gm):
    secret = site(gm).site.secret
    assert secret not in gm.shared()
    gm.click(gm.part(gm.window.desk.site.story, "story", "reveal"))
    assert secret in gm.shared()


def test_a_trap_is_edited_on_its_sheet_sprung_and_landed(gm):
    trap = f"trap:{gm.record(PLATE).id}"
    gm.click(gm.place("The stair", trap))
    gm.pick("Open the sheet")
    on_sheet(gm, "sprung", "trap_die")
    gm.die(10)
    on_sheet(gm, "sprung", "effect")
    gm.pick("A Hurt")
    assert (gm.record(PLATE).trap.dice, gm.record(PLATE).trap.effect) == ((10,), Effect(kind="hurt"))
    gm.tab("Site")
    gm.click(gm.place("The stair", trap))
    gm.pick("Bram sets it off")
    assert "Bolts from the wall" in gm.shared() and gm.record(ALARM).die == 6
    gm.click(gm.part(gm.window.desk.site.head, "site", "land"))
    gm.faces("1 9")
    while gm.window.session.prompt:
        gm.enter()
    assert gm.record("Bram").hurt == 1


def test_a_place_a_thing_and_a_stakes_tag_are_edited_on_their_sheets(gm):
    sheets = gm.window.desk.sheets
    sheets.open(gm.record("The stair").id)
    on_sheet(gm, "head", "sentence")
    write(gm, "Down & down.")
    assert gm.record("The stair").sentence == "Down & down."
    sheets.open(gm.record("Scorch marks that climb the walls").id)
    on_sheet(gm, "item", "item")
    write(gm, "charcoal")
    assert gm.record("Scorch marks that climb the walls").item == "charcoal"
    sheets.open(gm.record("Recover the catalogue").id)
    on_sheet(gm, "tags", "place:Locked Cage")
    gm.pick("The bone room")
    assert [tag.name for _, tag in site(gm).places[2].tags] == ["Locked Cage"]
    sheets.open(gm.record("Moor cat").id)
    on_sheet(gm, "head", "asleep")
    assert not gm.record("Moor cat").asleep


def test_a_map_is_attached_opened_and_closed(gm):
    gm.right_click(gm.place("The stair"))
    gm.pick("Its map", "Attach Crypt")
    gm.click(gm.place("The stair", "map"))
    assert len(gm.window.session.player.canvas.tokens) == 3
    gm.chip("close_map")
    assert gm.window.session.gm.canvas.boxes


def test_the_keyboard_alone_moves_the_crew(gm):
    places, wanted = gm.window.desk.site.places, (gm.record("The scriptorium").id, "go")
    places.setFocus()
    for _ in range(20):
        if places.spot != wanted:
            gm.key(Qt.Key.Key_Right if places.spot.id == wanted[0] else Qt.Key.Key_Down)
    gm.key(Qt.Key.Key_Space)
    assert len(crew_in(gm, "The scriptorium")) == 3


def test_a_box_has_the_same_quick_controls(gm):
    gm.click(gm.box("The scriptorium"), Qt.MouseButton.RightButton)
    assert {"Some go here", "What's in this place?", "Add a trap…"} <= set(entries())
    gm.pick("The crew goes here")
    assert len(crew_in(gm, "The scriptorium")) == 3


def test_no_key_of_the_game_is_another_commands_too(gm):
    others = {key for command in gm.window.board.commands for key in command.keys}
    assert not others & {key for command in gm.window.desk.commands for key in command.keys}


def test_a_sleeper_shows_as_an_opening(in_the_vaults):
    gm = in_the_vaults(3)
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Moor cat"))
    assert "opening: asleep" in gm.tray.page.control("options:0").text()


def test_a_new_site_asks_for_all_that_the_rules_give_it(at_the_manor):
    gm = at_the_manor()
    dock = gm.window.desk.site
    gm.tab("Site")
    gm.click(gm.part(dock.head, "invitation", "new"))
    write(gm, "The priory d10")
    assert (gm.window.session.gm.scenes[-1].name, gm.window.session.gm.game.round.challenge) == (
        "The priory",
        5,
    )
    for cards, record, key, text in (
        (dock.story, "story", "alarm", "The tide comes in."),
        (dock.head, "site", "add_stake", "Silence the bell d8: Chained"),
        (dock.story, "places", "add_place", "Tower"),
    ):
        gm.click(gm.part(cards, record, key))
        write(gm, text)
    gm.click(gm.place("Tower", "add"))
    choose("In the way of Silence the bell", "Chained")
    assert [tag.name for _, tag in site(gm).places[0].tags] == ["Chained"]
    assert site(gm).alarm.sentence == "The tide comes in."


def test_no_stir_of_the_alarm_comes_where_an_adder_was(gm):
    session, head = gm.window.session, gm.window.desk.site.head

    def spots(*keys):
        return [placed.box for placed in head.laid("site").placed if placed.leaf.key in keys]

    session.submit(RemoveStake(stake=next(s.id for s in session.gm.game.stakes if not s.trap)))
    session.submit(RemoveClock(clock=ALARM))
    adders = spots("add_stake", "add_alarm")
    session.undo()
    stirs = spots("time", "noise")
    assert len(adders) == len(stirs) == 2
    assert not any(stir.intersects(adder) for stir in stirs for adder in adders)

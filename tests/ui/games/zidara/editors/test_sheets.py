from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.ui.widgets.gestures import (
    LEFT,
    choose,
    click,
    enter,
    entries,
    escape,
    part,
    pick_size,
    popup,
    right_click,
    words,
)
from zidara_vtt.rules.zidara.records.conditions import Fits, Lever
from zidara_vtt.rules.zidara.records.crew import Gift
from zidara_vtt.rules.zidara.records.threats import Effect
from zidara_vtt.ui.widgets.cards.shelf import Spot


def sheet_of(manor, name):
    manor.sheets.open(manor[name].id)
    return manor.sheets.cards


def fill(cards, panel, key, *entries):
    click(cards, panel, key)
    for text in entries:
        enter(cards.field, text)
    if cards.field:
        escape(cards.field)


def lines_of(manor, who, action):
    return next(each.lines for each in manor[who].set_actions if each.name == action)


def test_a_character_is_made_from_nothing(manor):
    manor.do("add_character", name="Wren")
    cards = sheet_of(manor, "Wren")
    fill(cards, "head", "add_title", "Poacher", "Deserter")
    click(cards, "head", "add_archetype")
    choose("Shifter")
    fill(cards, "animal", "add_animal", "Wings")
    fill(cards, "lines", "add_line", "read a trail")
    fill(cards, "items", "add_item", "longbow")
    fill(cards, "items", "add_to_bag", "rope")
    fill(cards, "set_actions", "add_action", "Shoot")
    fill(cards, "set_actions", "type:Shoot", "poa", "aim for the gap")
    click(cards, "set_actions", "pick:Shoot")
    choose("longbow")
    fill(cards, "traits", "add_trait", "second wind: Once more.")
    fill(cards, "standing", "stride", "4")
    fill(cards, "aspiration", "text", "A <b>farm</b> & a dog")
    click(cards, "standing", "starting_confidence")
    pick_size(8)
    wren = manor["Wren"]
    assert manor.refusals == []
    assert (wren.titles, wren.archetypes, wren.animal_tags) == (
        ("Poacher", "Deserter"),
        ("Shifter",),
        ("Wings",),
    )
    assert lines_of(manor, "Wren", "Shoot") == ("Poacher", "aim for the gap", "longbow")
    assert wren.lines == ("read a trail", "aim for the gap")
    assert [(item.name, item.in_bag) for item in wren.items] == [("longbow", False), ("rope", True)]
    assert [(t.name, t.gives, t.text) for t in wren.traits] == [("Second Wind", "extra_action", "Once more.")]
    assert (wren.stride, wren.starting_confidence, wren.aspiration) == (4, 8, "A <b>farm</b> & a dog")


def test_set_actions_follow_a_line_that_is_renamed_or_removed(manor):
    cards = sheet_of(manor, "Bram")
    fill(cards, "lines", "line:hold the line", "stand firm")
    right_click(cards, "head", "title:Gate Sergeant")
    choose("Remove")
    assert lines_of(manor, "Bram", "Fight") == ("stand firm", "war hammer")


def test_a_broken_item_gives_no_step(manor):
    cards = sheet_of(manor, "Bram")
    click(cards, "items", "item:war hammer")
    choose("Broken")
    assert part(cards, "set_actions", "Fight:war hammer").struck
    assert words(cards.laid("set_actions"))[1:3] == ["Fight", "3 steps"]


def test_armour_goes_above_d12_and_back(manor):
    cards = sheet_of(manor, "Bram")
    for key, sides, steps in (("armour", 12, 6), ("armour:2", 4, 8), ("armour:2", 0, 6)):
        click(cards, "standing", key)
        pick_size(sides)
        assert manor["Bram"].armour == steps


def test_a_catch_is_written_in_its_bar_and_healed_in_downtime(manor):
    cards = sheet_of(manor, "Bram")
    fill(cards, "hurt", "catch:1", "Limp")
    fill(cards, "hurt", "scars", "2")
    assert (manor["Bram"].catches, part(cards, "hurt", "hurt:11").state) == (("Limp",), "crossed")
    manor.do("end_scene", overrule=True)
    click(cards, "downtime", "heal:Limp")
    assert manor["Bram"].catches == ()


def test_a_change_from_elsewhere_disturbs_no_typing_and_is_kept(manor):
    cards = sheet_of(manor, "Vesk")
    click(cards, "head", "add_title")
    QTest.keyClicks(cards.field, "Lia")
    manor.do("edit_character", who="Vesk", titles=["Thief"])
    enter(cards.field, "r")
    assert manor["Vesk"].titles == ("Thief", "Liar")


def test_turning_to_another_sheet_gives_the_typing_to_the_first(manor):
    cards = sheet_of(manor, "Vesk")
    click(cards, "head", "name")
    QTest.keyClicks(cards.field, "Vex")
    sheet_of(manor, "Bram")
    assert (manor["Vex"].stride, part(cards, "head", "name").text) == (5, "Bram")


def test_a_name_that_is_taken_is_refused(manor):
    fill(sheet_of(manor, "Vesk"), "head", "name", "Bram")
    assert manor.refusals == ["There are two characters called Bram."]


def test_a_removed_threats_sheet_comes_back_with_undo(manor):
    cards = sheet_of(manor, "Maid")
    click(cards, "remove", "remove")
    assert (cards.ids(), manor.sheets.chooser.currentIndex()) == (["nothing"], -1)
    manor.session.undo()
    assert part(cards, "head", "name").text == "Maid"


def test_a_threats_sheet_sets_its_tags_and_stock(manor):
    cards = sheet_of(manor, "Maid")
    for key in ("rank:named", "allegiance:ally", "layered"):
        click(cards, "head", key)
    fill(cards, "tags", "add_tag", "Pride 20")
    for key in ("hidden:Pride", "weak:Pride", "first:Pride"):
        click(cards, "tags", key)
    fill(cards, "stock", "add_stock", "Scream 2d8 vs Confidence")
    click(cards, "stock", "more:Scream")
    choose("Effect", "Places a condition…")
    enter(popup().field, "Deafened")
    maid, pride = manor["Maid"], manor.tag("Maid", "Pride")
    assert (maid.rank, maid.allegiance, maid.layered) == ("named", "ally", True)
    assert (pride.tough, pride.hidden, pride.weak, pride.first) == (20, True, True, True)
    scream = maid.stock[-1]
    assert (scream.dice, scream.against) == ((8, 8), "confidence")
    assert scream.effect == Effect(kind="condition", name="Deafened")


def test_stakes_and_clocks_have_sheets(manor):
    cards = sheet_of(manor, "Get the paintings out")
    click(cards, "head", "clock")
    pick_size(10)
    fill(cards, "head", "sentence", "They burn.")
    sheet_of(manor, "The household wakes")
    click(cards, "head", "kind:alarm")
    click(cards, "head", "hidden")
    stake, clock = manor["Get the paintings out"], manor["The household wakes"]
    assert (stake.clock, stake.sentence, clock.kind, clock.hidden) == (10, "They burn.", "alarm", True)


def test_the_chooser_opens_a_sheet(manor, qtbot):
    with qtbot.waitSignal(manor.sheets.opened):
        QTest.keyClick(manor.sheets.chooser, Qt.Key.Key_Down)
    assert manor.sheets.subject == manor["Bram"].id


def test_the_table_rules_keep_the_goal_the_bands_and_own_conditions(manor):
    manor.sheets.open_table_rules()
    cards = manor.sheets.table_rules.cards
    fill(cards, "goal", "text", "Buy the theatre")
    fill(cards, "ranges", "near", "8")
    fill(cards, "ranges", "far", "5")
    fill(cards, "own", "add_condition", "Soaked")
    fill(cards, "own", "passive:Soaked", "keeping warm")
    click(cards, "own", "lever:Soaked")
    choose("1 Hurt")
    party, soaked = manor.game.party, manor.game.conditions[0]
    assert (party.goal, party.near, party.far) == ("Buy the theatre", 8, 24)
    assert manor.refusals == ["Far must be further than Near, which is 8 squares."]
    assert (soaked.name, soaked.passive, soaked.lever) == ("Soaked", "keeping warm", "hurt")
    assert party.id in manor.dock.stakes.ids()


def test_every_gift_fit_and_lever_can_be_chosen(manor):
    def offered(cards, panel, key):
        click(cards, panel, key)
        count = len(entries())
        escape()
        return count

    assert offered(sheet_of(manor, "Bram"), "traits", "gives:Unyielding") == len(get_args(Gift))
    manor.do("define_condition", name="Wet")
    manor.sheets.open_table_rules()
    assert offered(manor.sheets.table_rules.cards, "own", "fits:Wet") == len(get_args(Fits))
    assert offered(manor.sheets.table_rules.cards, "own", "lever:Wet") == len(get_args(Lever))


def test_a_sheet_prints_to_a_pdf_beside_the_campaign(manor, tmp_path):
    sheet_of(manor, "Bram")
    QTest.mouseClick(manor.sheets.print_button, LEFT)
    manor.sheets.findChild(QFileDialog).accept()
    assert (tmp_path / "Bram.pdf").read_bytes().startswith(b"%PDF")


def test_a_list_is_typed_under_its_entries_in_room_that_is_given_back(manor):
    cards = sheet_of(manor, "Bram")
    height = cards.height()
    click(cards, "lines", "add_line")
    escape(cards.field)
    assert cards.height() == height
    click(cards, "lines", "add_line")
    enter(cards.field, "row")
    assert cards.field.y() > cards.box_of(Spot("lines", "line:row")).bottom()
    assert cards.box_of(Spot("lines")).contains(cards.field.geometry())


def test_commas_part_what_is_typed_and_a_set_action_takes_its_lines_at_once(manor):
    manor.do("add_character", name="Wren")
    cards = sheet_of(manor, "Wren")
    fill(cards, "head", "add_title", "Poacher, Deserter")
    fill(cards, "items", "add_item", "longbow, knife")
    fill(cards, "set_actions", "add_action", "Shoot: poacher, longbow, keen eye", "fight: knife, Deserter")
    assert lines_of(manor, "Wren", "Shoot") == ("Poacher", "longbow", "keen eye")
    assert lines_of(manor, "Wren", "Fight") == ("knife", "Deserter")
    assert (manor["Wren"].lines, manor.refusals) == (("keen eye",), [])


def test_the_field_for_a_set_actions_lines_leaves_them_in_sight(manor):
    manor.do("add_character", name="Wren")
    cards = sheet_of(manor, "Wren")
    click(cards, "set_actions", "type:Fight")
    enter(cards.field, "knife")
    assert not cards.field.geometry().intersects(cards.box_of(Spot("set_actions", "Fight:knife")))


def test_a_dies_size_can_be_typed(manor):
    cards = sheet_of(manor, "Bram")
    for typed in ("4", "12", "710"):
        click(cards, "standing", "confidence")
        QTest.keyClicks(popup(), typed)
        assert manor["Bram"].confidence == int(typed.lstrip("7"))


def test_enter_on_a_part_of_a_sheet_clicks_it(manor):
    cards = sheet_of(manor, "Bram")
    cards.spot = Spot("lines", "add_line")
    QTest.keyClick(cards, Qt.Key.Key_Return)
    enter(cards.field, "whistle")
    assert manor["Bram"].lines[-1] == "whistle"

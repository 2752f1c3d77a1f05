"""Sheets and quick entry."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.hands import LEFT, NO_KEY
from tests.ui.widgets.gestures import click, part, popup


def open_sheet(gm, point):
    QTest.mouseDClick(gm.window.windowHandle(), LEFT, NO_KEY, point)


def test_a_characters_sheet_is_edited_in_place(on_the_raid):
    gm = on_the_raid()
    open_sheet(gm, gm.piece("Base commander"))
    gm.sheet("top", "rank:major")
    for panel, key, text in (
        ("skills", "battle", "8"),
        ("drives", "statement:power", "Mine is the last word."),
        ("focuses", "add_focus", "Tactics"),
        ("assets", "add_asset", "Shield, Q2, defensive"),
    ):
        gm.sheet(panel, key)
        gm.line(text)
    sheet, shield = gm.view("Base commander").sheet, gm.view("Shield").asset
    assert (sheet.rank, sheet.skills.battle, sheet.focuses) == ("major", 8, ("Tactics",))
    assert sheet.statements.power == "Mine is the last word."
    assert (shield.owner, shield.quality, shield.defensive) == (sheet.id, 2, True)


def test_an_assets_sheet_changes_its_owner_and_properties(on_the_raid):
    gm = on_the_raid()
    open_sheet(gm, gm.piece("Cannon turret"))
    gm.sheet("properties", "ranged")
    gm.sheet("top", "owner")
    gm.pick("Turret gunner")
    assert gm.view("Cannon turret").asset.ranged and gm.view("Cannon turret").owner == "Turret gunner"


def test_everything_on_the_table_has_a_sheet_with_its_name(on_the_raid):
    gm = on_the_raid(20, {"do": "add_trait", "name": "Storm", "kind": "obstacle"})
    sheets = gm.window.desk.sheets
    for key, record in sheets.subjects().items():
        sheets.open(key)
        assert part(sheets.cards, "top", "name").text == record.name


def test_the_tables_rules_are_switches(on_the_raid):
    gm = on_the_raid()
    gm.window.desk.sheets.open_table_rules()
    gm.click(gm.part(gm.window.desk.sheets.table_rules.cards, "readings", "meeting_wins"))
    assert not gm.table.settings.meeting_wins


def test_a_line_that_makes_no_sense_says_why_and_esc_drops_it(from_nothing):
    gm = from_nothing
    gm.key(Qt.Key.Key_N)
    gm.line("Guard, brawn 5")
    assert '"brawn" is not a skill' in part(popup().preview, 0, "note").text
    gm.key(Qt.Key.Key_Escape)
    assert popup() is None and gm.table.characters == ()


def test_a_zones_menu_adds_an_asset_there(on_the_raid):
    gm = on_the_raid()
    gm.menu_at(gm.box("Facility"))
    gm.pick("New asset here…")
    gm.line("Shield wall, Q2, defensive")
    assert gm.zone_of("Shield wall") == "Facility" and "Shield wall Q2" in gm.shared()


def test_a_typed_line_hides_and_ranks_a_character(from_nothing):
    gm = from_nothing
    gm.key(Qt.Key.Key_N)
    gm.line("Sniper, Notable, hidden, with Lasgun")
    sheet = gm.view("Sniper").sheet
    assert (sheet.rank, sheet.hidden, sheet.traits) == ("notable", True, ())
    assert "Sniper" not in repr(gm.window.session.player)


def test_newcomers_join_their_sides_end_unless_another_zone_is_picked(from_nothing):
    gm = from_nothing
    gm.chip("layout:skirmish")
    gm.key(Qt.Key.Key_N)
    gm.line("Guard")
    gm.key(Qt.Key.Key_N)
    click(popup().preview, 0, "role:player")
    gm.line("Kara")
    gm.key(Qt.Key.Key_N)
    click(popup().preview, 0, f"zone:{gm.record('Cover').id}")
    gm.line("Scout")
    assert [gm.zone_of(name) for name in ("Guard", "Kara", "Scout")] == ["Far side", "Near side", "Cover"]

"""What the GM does between tests, and the words that the window uses for it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMenu

from tests.ui.widgets.gestures import click, entries, popup
from zidara_vtt.model.actions.scenes import AddScene
from zidara_vtt.rules.dune.actions.assets import NewAsset
from zidara_vtt.rules.dune.actions.characters import AddCharacter, EditStanding
from zidara_vtt.rules.dune.actions.conflict import StartConflict
from zidara_vtt.rules.dune.actions.spending import EditPools
from zidara_vtt.ui.games.dune.docks.conflict import CAST, RESULT

START = {"do": "start_conflict"}


def from_title(gm, entry):
    gm.click(gm.middle(gm.window.desk.header.title))
    gm.pick(entry)


def test_someone_is_copied_from_another_scene_with_their_assets(on_the_raid):
    gm = on_the_raid(0, {"do": "add_asset", "name": "Seal", "owner": "Base commander"})
    session = gm.window.session
    raid = session.gm.scenes[0].name
    session.submit(AddScene(name="The cells"))
    session.look_at(next(scene.id for scene in session.gm.scenes if scene.name == "The cells"))
    assert "Base commander" not in [view.sheet.name for view in gm.table.characters]
    gm.click(gm.part(gm.window.desk.conflict.cards, CAST, "copy"))
    gm.pick(raid, "Base commander")
    assert gm.view("Seal").asset.owner == gm.view("Base commander").id


def test_a_cards_menu_copies_and_removes_a_character(on_the_raid):
    gm = on_the_raid()
    count = len(gm.table.characters)
    gm.right_click(gm.card("Base commander"))
    gm.pick("Make a copy")
    assert len(gm.table.characters) == count + 1
    gm.right_click(gm.card("Base commander"))
    gm.pick("Remove the character")
    assert "Base commander" not in [view.sheet.name for view in gm.table.characters]


def test_a_trait_is_added_hidden_and_removed(from_nothing):
    gm = from_nothing
    gm.key(Qt.Key.Key_T)
    gm.line("Sandstorm")
    assert "Sandstorm" in gm.shared()
    gm.right_click(gm.card("Sandstorm"))
    gm.pick("Hidden from the players")
    assert "Sandstorm" not in gm.shared()
    gm.right_click(gm.card("Sandstorm"))
    gm.pick("Remove the trait")
    assert gm.table.traits == ()


def test_an_asset_that_is_kept_outlasts_the_scene(on_the_raid):
    made = (
        {"do": "add_asset", "name": name, "owner": "Kara", "temporary": True} for name in ("Pass", "Rope")
    )
    gm = on_the_raid(0, *made, {"do": "edit_pools", "momentum": 4})
    gm.menu_at(gm.piece("Pass"))
    gm.pick("Keep it, for 2")
    from_title(gm, "End the scene")
    assert {view.asset.name for view in gm.table.assets} & {"Pass", "Rope"} == {"Pass"}
    assert gm.table.pools.momentum == 1


def test_the_title_changes_the_kind_the_round_and_the_adventure(on_the_raid):
    gm = on_the_raid(0, START, {"do": "edit_pools", "momentum": 4, "threat": 9})
    from_title(gm, "Warfare")
    from_title(gm, "Next round")
    gm.click(gm.middle(gm.window.desk.header.up))
    assert (gm.table.turn.kind, gm.table.turn.round, gm.table.turn.up) == ("warfare", 2, "opposition")
    from_title(gm, "Start a new adventure")
    assert (gm.table.pools.momentum, gm.table.pools.threat) == (0, 4)


def test_the_last_test_stays_in_sight_under_a_long_cast(on_the_raid):
    crowd = ({"do": "add_character", "name": f"Guard {n}", "role": "npc"} for n in range(12))
    gm = on_the_raid(0, *crowd)
    gm.click(gm.card("Kara"))
    gm.roll("2 3")
    last = gm.window.desk.conflict.last
    gm.middle(last.viewport())
    assert list(last.ids()) == [RESULT] and last.visibleRegion().boundingRect() == last.rect()


def test_a_reroll_of_the_same_dice_is_offered_once(on_the_raid):
    gm = on_the_raid(0, {"do": "edit_character", "who": "Kara", "statements": {"duty": "I serve."}})
    gm.click(gm.card("Kara", "drive:duty"))
    gm.roll("18 19")
    labels = [option.label for option in gm.window.session.prompt.options]
    words = [label.partition(" (")[0] for label in labels]
    assert words == ["Let it stand", "Reroll 18 and 19", "Reroll 18", "Reroll 19"]


def test_an_area_is_never_called_a_zone(from_nothing):
    gm = from_nothing
    gm.key(Qt.Key.Key_Z)
    gm.drag(gm.cell(2.5, 2.5), gm.cell(8.5, 8.5))
    gm.enter()
    assert gm.window.session.gm.log[-1].text == "Added the area Area."
    gm.key(Qt.Key.Key_V)
    gm.menu_at(gm.cell(7.5, 7.5))
    # Not QAction.menu(): on Qt 6.9 its result dies with the action's wrapper.
    [area] = [menu for menu in popup().findChildren(QMenu) if menu.title() == "Area: Area"]
    words = set(entries(area))
    gm.key(Qt.Key.Key_Escape)
    assert {"Add a tag", "Remove the area"} <= words


def test_a_zones_menu_has_no_ground_tags(on_the_raid):
    gm = on_the_raid()
    gm.menu_at(gm.box("Facility"))
    words = set(entries(popup()))
    gm.key(Qt.Key.Key_Escape)
    assert "Tags" in words and "Ground tags" not in words


def test_a_long_move_names_its_cost_before_it_is_made(from_nothing):
    gm = from_nothing
    gm.chip("layout:skirmish")
    gm.key(Qt.Key.Key_N)
    gm.line("Guard")
    gm.button("Start conflict")
    gm.drag(gm.piece("Guard"), gm.box("Near side"))
    assert any("More movement costs 2" in said.text() for said in gm.tray.findChildren(QLabel))


def test_an_attack_starts_with_the_best_weapon_in_hand_that_is_not_concealed(from_nothing):
    gm = from_nothing
    gm.key(Qt.Key.Key_N)
    gm.line("Count, Club (in hand), Sword (Q2, in hand), Dart (Q3, in hand, hidden), Cannon (Q4)")
    gm.key(Qt.Key.Key_N)
    click(popup().preview, 0, "role:player")
    gm.line("Kara")
    gm.click(gm.card("Count"))
    gm.click(gm.card("Kara"))
    gm.roll("15 16", "2 3")
    gm.choose("no")
    assert "Count attacks Kara with Sword" in gm.heard() and "scores 4" in gm.heard()


def test_the_idle_tray_offers_to_keep_a_created_asset_and_to_end_a_won_conflict(from_nothing):
    gm = from_nothing
    for action in (
        AddCharacter(name="Ana", assets=(NewAsset(name="Rope", temporary=True),)),
        AddCharacter(name="Guard", role="npc"),
        EditPools(momentum=2),
        StartConflict(),
        EditStanding(who="Guard", defeated=True),
    ):
        gm.window.session.submit(action)
    gm.chip(f"keep:{gm.view('Rope').id}")
    assert not gm.view("Rope").asset.temporary and gm.table.pools.momentum == 0
    gm.enter()
    assert not gm.table.turn.round


def test_a_round_with_nobody_left_to_act_offers_the_next(from_nothing):
    gm = from_nothing
    for action in (AddCharacter(name="Ana"), StartConflict(), EditStanding(who="Ana", acted=True)):
        gm.window.session.submit(action)
    gm.enter()
    assert gm.table.turn.round == 2

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.rules.conformance.games import play_all
from tests.ui.games.odds import bars, on_the_tv, open_sheet, share, shown
from zidara_vtt.rules.limitless.actions.rounds import RollChecks
from zidara_vtt.ui.games.limitless.dice_sheet import DiceSheet


def test_a_check_is_set_up_with_its_odds_in_sight(on_the_road):
    gm = on_the_road()
    gm.chip("check")
    gm.click(gm.card("Tobin"))
    gm.chip("stat:Dexterity")
    gm.chip("difficulty")
    gm.pick("+3 Difficulty")
    assert shown(gm) == "Successes: 25% two · 50% one · 25% none"
    assert bars(open_sheet(gm).plots[0]) == [0.25, 0.2025, 0.16, 0.1225]
    gm.key(Qt.Key.Key_Escape)
    gm.enter()
    gm.faces("4 5")
    assert "Dexterity 15 against Difficulty 4 (1 + 3 from the GM): 1 Success" in gm.heard()
    assert gm.tray.page.button.text().startswith("Start a round")


def test_a_round_has_odds_for_its_checks_and_then_for_its_blows(on_the_road):
    gm = on_the_road(19)
    share(gm)
    assert shown(gm) == "A Success: 70% Maren · 88% Tobin · 80% Sefa"
    gm.chip(f"who:{gm.record('Tobin').id}")
    assert on_the_tv(gm) == f"Tobin, Dexterity. {shown(gm)}"
    gm.enter()
    assert shown(gm) == on_the_tv(gm) == "A Success: 70% Maren · 88% Tobin · 80% Sefa"
    gm.faces("9 6 13 8 14 5 4 10 6 11 4")
    assert (shown(gm), on_the_tv(gm)) == ("100% Staggers · 99% Wounds", "")
    sheet = open_sheet(gm)
    assert bars(sheet.plots[0]) == [0, 0.008, 0.117, 0.387, 0.488]
    sheet.close()


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Ysolde Marrowgate", "Tam"], "A Success: 64% Ysolde Marrowgate · 64% Tam"),
        (
            ["Ysolde Marrowgate", "Tam Lin of Carterhaugh", "Odo of the Fens"],
            "A Success: 64% Ysolde · 64% Tam · 64% Odo",
        ),
        ([f"Guardsman {n}" for n in range(6)], "A Success: 64% Guardsman 0 · 64% Guardsman 1 …"),
    ],
)
def test_the_odds_never_cut_a_name_in_two(from_nothing, names, words):
    gm = from_nothing
    crew = [{"do": "add_character", "name": name} for name in names]
    said = [{"do": "declare", "who": name, "text": "climbs", "stat": "Agility"} for name in names]
    play_all(gm.window.session.table, [*crew, {"do": "start_round"}, *said])
    gm.window.session.hush()
    assert shown(gm) == words


def test_another_characters_odds_are_not_shown_as_those_of_whoever_speaks(on_the_road):
    gm = on_the_road(7)
    gm.click(gm.card("Tobin"))
    assert shown(gm) == "A Success: 75% Maren"


def test_the_dice_sheet_follows_the_move_of_someone_who_recovers(on_the_road):
    gm = on_the_road(
        0,
        *[{"do": "add_foe", "name": "Thug", "at": [7, 11]}] * 3,
        {"do": "move_token", "token": "Sefa", "to": [4, 9]},
        {"do": "start_round"},
        {"do": "declare", "who": "Sefa", "target": "Thug"},
        {"do": "edit_character", "who": "Sefa", "staggered": True},
    )
    gm.window.session.submit(RollChecks())
    sheet = gm.window.findChild(DiceSheet)

    def says():
        return [each.text() for each in sheet.findChildren(QLabel)][-2:]

    assert says()[0] == "Agility\nneeds 2–12"
    gm.type("5 6 3 9")
    assert says() == ["Agility\nneeds 4–12", "1 Success\nIntensity 9"]
    gm.enter()
    assert "against Difficulty 3 (1 + 2 for 3 enemies): 1 Success" in gm.heard()

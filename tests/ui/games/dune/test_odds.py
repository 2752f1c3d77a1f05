from PySide6.QtCore import Qt

from tests.ui.games.odds import bars, on_the_tv, open_sheet, share, shown


def test_the_odds_follow_the_test_from_the_tray_to_the_dice(on_the_raid):
    gm = on_the_raid()
    gm.click(gm.card("Kara"))
    gm.tray.plan.hand.target_number = 10
    gm.set("difficulty", "2")
    assert (shown(gm), on_the_tv(gm)) == ("30% pass · 60% if rerolled · 10% complication", "")
    successes, by_dice = open_sheet(gm).plots
    assert bars(successes) == [0.25, 0.45, 0.2525, 0.045, 0.0025]
    assert bars(by_dice)[:2] == [0.3, 0.5375]
    gm.key(Qt.Key.Key_Escape)
    share(gm)
    assert on_the_tv(gm) == f"Kara: {shown(gm)}"
    gm.chip("dice:3")
    gm.set("pay", "Spend Momentum")
    # There is no Momentum to pay with, and the objection takes a line from the odds.
    assert shown(gm) == "54% pass · 86% if rerolled"
    assert on_the_tv(gm).startswith("Kara: 54% pass")
    gm.chip("dice:3")
    gm.enter()
    assert shown(gm) == on_the_tv(gm) == "30% pass · 60% if rerolled · 10% complication"
    gm.faces("3 4")
    assert on_the_tv(gm) == ""

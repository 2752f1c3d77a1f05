from tests.ui.games.odds import bars, on_the_tv, open_sheet, share, shown


def test_the_odds_follow_the_move_from_the_tray_to_the_dice(on_the_roof):
    gm = on_the_roof(1)
    gm.click(gm.card("Ilka"))
    assert (shown(gm), on_the_tv(gm)) == ("42% strong · 42% weak · 17% miss", "")
    share(gm)
    gm.chip("bonus:Acting on the answers")
    assert on_the_tv(gm) == "Ilka, to assess a situation: 28% strong · 44% weak · 28% miss"
    gm.enter()
    assert shown(gm) == on_the_tv(gm) == "28% strong · 44% weak · 28% miss"
    totals, by_modifier = (sheet := open_sheet(gm)).plots
    assert bars(totals) == [round((6 - abs(total - 7)) / 36, 4) for total in range(2, 13)]
    assert bars(by_modifier) == [0.4167, 0.2778, 0.1667, 0.0833]
    sheet.close()

import pytest
from msgspec.structs import replace

from tests.ui.gm.gestures import is_black
from tests.ui.gm.plain_desk import PlainPanels
from zidara_vtt.ui.player.screen import PlayerScreen
from zidara_vtt.ui.player.strip import moments
from zidara_vtt.views.screens import FaceView, LogLine

SIX, FOUR = FaceView(8, 6, "crew"), FaceView(10, 4, "foe")
LOG = (
    LogLine(0, 0, "Round 2.", "turn", ()),
    LogLine(1, 1, "Bram answers: 6 against 4.", "plain", (SIX, FOUR)),
    LogLine(2, 1, "Stopped.", "good", ()),
    LogLine(3, 1, "The spear lands for 4.", "bad", (FOUR,)),
)


@pytest.fixture
def screen(qtbot, plain_table):
    screen = PlayerScreen(plain_table.picture, PlainPanels())
    qtbot.addWidget(screen)
    screen.resize(1920, 1080)
    screen.show()
    return screen


def test_it_is_black_without_a_view(screen, plain_table):
    assert is_black(screen)
    screen.show_view(plain_table.player_view())
    assert not is_black(screen)
    screen.show_view(None)
    assert is_black(screen)


def test_it_goes_black_if_a_panel_fails(screen, plain_table):
    screen.show_view(plain_table.player_view())
    screen.panels.show_view = lambda view: 1 / 0
    with pytest.raises(ZeroDivisionError):
        screen.show_view(replace(plain_table.player_view(), log=LOG))
    assert is_black(screen)


def test_each_roll_keeps_its_dice_and_what_came_of_it():
    assert [(moment.text, moment.dice, moment.icon) for moment in moments(LOG, "Vesk acts")] == [
        ("Rolling: Vesk acts", (), "dices"),
        ("The spear lands for 4.", (FOUR,), "triangle-alert"),
        ("Bram answers: 6 against 4. Stopped.", (SIX, FOUR), "check"),
        ("Round 2.", (), "flag"),
    ]


@pytest.mark.parametrize("text", ["Short.", "Very long. " * 400])
def test_a_roll_is_drawn_without_moving_the_map(screen, plain_table, text):
    view = plain_table.player_view()
    screen.show_view(view)
    empty, place = screen.strip.grab().toImage(), screen.canvas.geometry()
    screen.show_view(replace(view, log=(*LOG, LogLine(4, 2, text, "good", (SIX,) * 12))))
    assert screen.strip.grab().toImage() != empty
    assert screen.canvas.geometry() == place


def test_it_scales_down_with_its_window(screen, plain_table, qapp):
    screen.show_view(plain_table.player_view())
    full = screen.canvas.size()
    screen.resize(960, 540)
    qapp.processEvents()
    assert screen.canvas.size() == full / 2


def test_a_long_telling_leaves_the_roll_before_it_on_the_strip(screen, plain_table):
    def strip(die):
        log = LogLine(0, 0, "A roll.", "good", (die,)), LogLine(1, 1, "Very long. " * 20, "plain", ())
        screen.show_view(replace(plain_table.player_view(), log=log))
        return screen.strip.grab().toImage()

    assert strip(SIX) != strip(FOUR)


def test_a_long_roll_in_the_small_card_keeps_its_outcome_in_whole_sentences(screen, plain_table):
    roll = LogLine(0, 0, "Kara rolls " + "a very long way, " * 12 + "at last.", "plain", (SIX,))
    outcome = LogLine(1, 0, "3 against 2 (1 + 1 for dust): passed.", "good", ())
    assert moments((roll, outcome), "")[0].briefer[-1] == "3 against 2: passed."

    def strip(*before):
        screen.show_view(replace(plain_table.player_view(), log=(*before, LogLine(2, 1, "On.", "plain", ()))))
        return screen.strip.grab().toImage()

    assert strip(roll, outcome) == strip(LogLine(0, 0, "3 against 2: passed.", "good", (SIX,)))


def test_the_small_card_gives_a_long_roll_its_end_and_no_dice_too_small_to_read(screen, plain_table):
    def strip(end, dice):
        log = LogLine(0, 0, "Kara rolls on, " * 30 + end, "plain", dice), LogLine(1, 1, "On.", "plain", ())
        screen.show_view(replace(plain_table.player_view(), log=log))
        return screen.strip.grab().toImage()

    assert strip("and wins.", (SIX,)) != strip("and loses.", (SIX,))
    assert strip("and wins.", (SIX,) * 20) == strip("and wins.", (FOUR,) * 20)


def test_a_summary_stands_for_the_rolls_of_its_beat():
    together = (
        LogLine(4, 2, "A wolf closes in.", "plain", ()),
        LogLine(5, 2, "Ash rolls 6.", "good", (SIX,)),
        LogLine(6, 2, "Bex rolls 4.", "bad", (FOUR,)),
        LogLine(7, 2, "Ash hits. Bex misses.", "plain", (), summary=True),
    )
    told = [moment.text for moment in moments((*LOG, *together), "")]
    assert told[:3] == ["Ash hits. Bex misses.", "A wolf closes in.", "The spear lands for 4."]


def test_a_fall_outlasts_the_news_before_and_after_it():
    told = "3 against 2: passed.", "Feyd is defeated.", "Kara's Confidence rises."
    log = [LogLine(line, 0, text, "good", ()) for line, text in enumerate(told)]
    assert moments(log, "")[0].briefer[-2:] == ("3 against 2: passed. Feyd is defeated.", "Feyd is defeated.")


def test_a_long_telling_leaves_room_for_the_fall_before_it(screen, plain_table):
    def strip(name):
        log = (
            LogLine(0, 0, f"{name} is down.", "good", (SIX,)),
            LogLine(1, 1, "Very long. " * 20, "plain", ()),
        )
        screen.show_view(replace(plain_table.player_view(), log=log))
        return screen.strip.grab().toImage()

    assert strip("Feyd") != strip("Rabban")


def test_the_dice_of_a_split_are_paired_so_that_both_keep_their_words():
    split = (LOG[1], replace(LOG[1], id=2), LOG[2])
    assert [moment.paired for moment in moments(split, "")] == [False, True]
    assert not any(moment.paired for moment in moments(LOG, ""))

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.ui.widgets.gestures import LEFT, choose, click, enter, escape, part, popup, right_click, words
from zidara_vtt.ui.games.zidara.editors.quick import quick_character, quick_threat


def start(manor, what):
    QTest.mouseClick(manor.dock.add[what], LEFT)
    return popup()


def test_a_group_with_tags_goes_on_the_map_from_one_line(manor):
    line = quick_threat(manor.session, manor, QPoint(40, 40), at=(6, 5))
    QTest.keyClicks(line.field, "3 bandits d8: Shield, ~Greedy")
    assert words(line.preview.laid(0))[:4] == ["3 × Bandit", "Challenge 4", "Shield", "Greedy"]
    enter(line.field, "")
    bandit = manor["Bandit 3"]
    assert (bandit.challenge, [tag.kind for tag in bandit.tags]) == (4, ["going", "drive"])
    assert (manor.session.token_of(bandit.id).at, popup()) == ((8, 5), None)


@pytest.mark.parametrize("what", ["threat", "stake", "clock", "ground tag"])
def test_esc_or_an_empty_line_adds_nothing(manor, what):
    before, line = manor.session.gm, start(manor, what)
    enter(line.field, " ")
    QTest.keyClicks(line.field, "Ogre")
    escape(line.field)
    assert (popup(), manor.refusals) == (None, [])
    assert manor.session.gm is before


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("Ogre d20", "There is no d20"), ("Ogre: Big, big", "two tags"), ("99 rats", "at most 50")],
)
def test_a_line_that_is_refused_stays_with_the_reason(manor, typed, reason):
    line = start(manor, "threat")
    enter(line.field, typed)
    assert reason in part(line.preview, 0, "note").text
    assert (line.field.text(), len(manor.game.threats)) == (typed, 3)


def test_a_stake_takes_a_clock_and_a_question_mark_hides_it(manor):
    enter(start(manor, "stake").field, "?3 keys d10 d6: Locked")
    stake = manor["3 keys"]
    assert (stake.challenge, stake.clock, stake.hidden, stake.tags[0].name) == (5, 6, True, "Locked")


def test_a_clock_takes_its_kind_and_sentence(manor):
    line = start(manor, "clock")
    click(line.preview, 0, "kind:campaign")
    enter(line.field, "War d12: It comes: at last, and slowly.")
    clock = manor["War"]
    assert (clock.kind, clock.die, clock.sentence) == ("campaign", 12, "It comes: at last, and slowly.")


def test_a_ground_tag_goes_on_the_whole_scene(manor):
    enter(start(manor, "ground tag").field, "?Loose Boards")
    assert manor.tag("Ground", "Loose Boards").hidden


@pytest.mark.parametrize(
    ("typed", "placed"),
    [("bur d10", ("Burning", 10, False)), ("war", ("Warded", 6, True)), ("Soaked d4", ("Soaked", 4, False))],
)
def test_a_condition_completes_its_name(manor, typed, placed):
    right_click(manor.dock.threats, manor["Maid"].id)
    choose("Add a condition…")
    enter(popup().field, typed)
    assert [(each.name, each.die, each.good) for each in manor["Maid"].conditions] == [placed]


def test_a_condition_can_be_placed_by_clicks_alone(manor):
    right_click(manor.crew.cards, manor["Vesk"].id)
    choose("Add a condition…")
    line = popup()
    for key in ("kind:Covered", "die:12", f"by:{manor['Bram'].id}"):
        click(line.preview, 0, key)
    QTest.mouseClick(line.button, LEFT)
    assert [(each.name, each.die, each.by) for each in manor["Vesk"].conditions] == [
        ("Covered", 12, manor["Bram"].id)
    ]


def test_a_new_threat_is_scrolled_into_sight(manor):
    enter(start(manor, "threat").field, "9 rats")
    QTest.qWait(1)
    cards, last = manor.dock.threats, manor["Rat 9"].id
    middle = cards.visualRect(cards.records.index_of(last)).center()
    assert manor.dock.record_at(cards.viewport().mapToGlobal(middle)) == last


@pytest.mark.parametrize(
    ("typed", "name", "rank"),
    [("Abbot d12 boss: Bell", "Abbot", "boss"), ("Pit boss d6", "Pit boss", "mook")],
)
def test_a_rank_after_the_die_is_no_part_of_the_name(manor, typed, name, rank):
    enter(start(manor, "threat").field, typed)
    assert manor[name].rank == rank


def test_a_character_takes_archetypes_after_the_die(manor):
    enter(quick_character(manor.session, manor, QPoint(40, 40)).field, "Jo Hunter d4 healer, Maker: Poacher")
    jo = manor["Jo Hunter"]
    assert (jo.armour, jo.archetypes, jo.titles) == (2, ("Healer", "Maker"), ("Poacher",))


def test_a_hidden_ground_tag_after_a_comma_stays_hidden(manor):
    enter(start(manor, "ground tag").field, "Smoke, ?Trapdoor")
    assert [manor.tag("Ground", name).hidden for name in ("Smoke", "Trapdoor")] == [False, True]

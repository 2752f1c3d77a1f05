import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from zidara_vtt.rules.avatar.records import OwnTechnique
from zidara_vtt.rules.avatar.techniques import rulebook
from zidara_vtt.ui.desk.form import Form
from zidara_vtt.ui.desk.line import QuickLine
from zidara_vtt.ui.games.avatar.sheets.technique import technique_sheet
from zidara_vtt.ui.widgets.cards.card import Laid

CAPTAIN = "Captain Oshen"


def open_sheet(gm, name):
    # A menu has no height if it opens below the edge of the test's screen.
    gm.window.resize(1366, 768)
    gm.right_click(gm.card(name))
    gm.pick("Open the sheet")


def test_the_window_has_this_games_docks_and_no_others(on_the_roof):
    assert [dock.title for dock in on_the_roof().desk.docks] == ["Exchange", "Sheet", "Techniques"]


def test_a_card_edits_in_place(on_the_roof):
    gm = on_the_roof()
    # A menu has no height if it opens below the edge of the test's screen.
    gm.window.resize(1366, 768)
    gm.tab("Exchange")
    gm.click(gm.card("Toma", "fatigue:3"))
    gm.click(gm.card("Toma", "fatigue:3"))
    gm.click(gm.card("Toma", "balance:-2"))
    for name in ("Guilty", "Inspired"):
        gm.click(gm.card("Toma", "mark"))
        gm.pick(name)
    gm.click(gm.card("Toma", "status:Inspired"))
    gm.menu("Spend Inspired")
    gm.answer(toward="Roots")
    toma = gm.record("Toma")
    assert (toma.fatigue, toma.balance, toma.conditions, toma.statuses) == (2, -1, ("Guilty",), ())
    assert {"Guilty", "Change +1"} <= set(gm.shared())


def test_a_sheet_takes_stats_techniques_growth_and_a_bonus(on_the_roof):
    gm = on_the_roof()
    open_sheet(gm, "Toma")
    gm.sheet("head", "focus")
    gm.line("-2")
    gm.sheet("head", "passion")
    gm.type("3")
    gm.key(Qt.Key.Key_Escape)
    gm.sheet("head", "add_bonus")
    gm.line("+2 High ground")
    gm.sheet("techniques", "add_technique")
    gm.pick("Earthbending", "Eat Dirt\tevade")
    gm.sheet("techniques", "level:Eat Dirt")
    gm.pick("Mastered")
    gm.sheet("growth", "growth:4")
    gm.sheet("growth", "advance")
    gm.line("A new move")
    toma = gm.record("Toma")
    assert (toma.focus, toma.passion, toma.bonuses[0].amount) == (-2, 1, 2)
    assert (toma.techniques[-1].name, toma.techniques[-1].level) == ("Eat Dirt", "mastered")
    assert (toma.growth, toma.advancements, gm.refusals) == (0, ("A new move",), [])


def test_a_setting_changes_every_sheet_that_had_the_old_length(on_the_roof):
    gm = on_the_roof()
    open_sheet(gm, CAPTAIN)
    gm.sheet("head", "tier:master")
    gm.desk.sheets.open_table_rules()
    gm.click(gm.part(gm.desk.sheets.table_rules.cards, "tracks", "master:fatigue"))
    gm.line("12")
    assert gm.record(CAPTAIN).most_fatigue == 12


@pytest.mark.parametrize(
    ("line", "why"), [("Ox: Headbutt", "Headbutt"), ("Ox, Greed, Pride", "principle is already given")]
)
def test_a_line_that_makes_no_sense_says_why_and_adds_nobody(from_nothing, line, why):
    gm = from_nothing
    gm.chip("new_npc")
    gm.line(line)
    assert why in gm.window.findChildren(QuickLine)[-1].preview.laid(0).leaf("note").text
    gm.key(Qt.Key.Key_Escape)
    assert gm.session.gm.game.npcs == ()


def test_the_gm_writes_a_technique_teaches_it_and_uses_it(on_the_roof):
    gm = on_the_roof(13)
    gm.tab("Techniques")
    gm.click(gm.middle(gm.desk.library.add))
    gm.line("Sling: For 1 fatigue, hurl a stone.")
    gm.sheet("effects", "effects.add")
    gm.pick("Inflict harm")
    gm.sheet("effects", "effects.1.fatigue")
    gm.line("3")
    gm.tab("Techniques")
    gm.click(gm.part(gm.desk.library.cards, "Sling"))
    gm.pick(f"Teach {CAPTAIN}")
    gm.tab("Sheet")
    gm.sheet("head", "name")
    gm.line("Sling Stone")
    for known in (["Earth Armor", "Earth Gauntlet", "Sling Stone"], ["Earth Armor", "Earth Gauntlet"]):
        gm.sheet("taught", f"teach:{gm.record('Toma').id}")
        assert [each.name for each in gm.record("Toma").techniques] == known
    gm.use("Sling Stone", "Ilka")
    assert (gm.record(CAPTAIN).fatigue, gm.record("Ilka").fatigue, gm.refusals) == (1, 3, [])


def test_the_search_finds_techniques_by_all_of_its_words(on_the_roof):
    gm = on_the_roof()
    gm.key(Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    gm.type("water rare defend")
    assert gm.desk.library.cards.ids() == ["Water Cloak"]


def test_every_technique_of_the_rulebook_fits_the_sheet_that_edits_it(on_the_roof):
    gm = on_the_roof()
    for technique in rulebook().values():
        own = OwnTechnique(id=1, name=technique.name, technique=technique)
        panels = technique_sheet(Form(gm.session, gm.window), own)
        assert all(Laid(panel.card, 330).fits for panel in panels), technique.name


def test_the_technique_editor_says_its_settings_in_words(on_the_roof):
    gm = on_the_roof()
    own = OwnTechnique(id=1, name="Water Cloak", technique=rulebook()["water cloak"])
    effects = Laid(technique_sheet(Form(gm.session, gm.window), own)[1].card, 330)
    keys = ("effects.0.on", "effects.1.until", "effects.1.reactions.0.at")
    assert [effects.leaf(key).text.removesuffix(" ▾") for key in keys] == [
        "Who: the user",
        "Lasts: for the fight",
        "Set off when: harm is about to be marked",
    ]


def test_a_foe_added_without_a_token_is_brought_into_view(on_the_roof):
    gm = on_the_roof()
    open_sheet(gm, "Toma")
    gm.chip("new_npc")
    gm.line("Ox")
    bars = [bar for bar in gm.window.findChildren(QTabBar) if bar.isVisible()]
    assert [bar.tabText(bar.currentIndex()) for bar in bars] == ["Exchange"]


def test_a_typed_sheet_needs_no_commas_round_what_is_unmistakable(from_nothing):
    gm = from_nothing
    for name, rest in {
        "Ilka Ren": " 1 0 2 -1 Mercy/Justice waterbender",
        "Bo": ", +1, 0, +2, -1, Mercy / Justice, water",
        "Tam": " Creativity +1 harmony 2, Passion -1, Mercy/Justice, waterbending",
    }.items():
        gm.window.commands.run(gm.window.commands["avatar.new_character"])
        gm.line(name + rest)
        who = gm.record(name)
        assert (who.creativity, who.focus, who.harmony, who.passion) == (1, 0, 2, -1)
        assert (who.principles, who.trainings) == (("Mercy", "Justice"), ("waterbending",))
    gm.window.commands.run(gm.window.commands["avatar.new_non-player_character"])
    gm.line("Oshen, major firebender, Order +1")
    assert (gm.record("Oshen").tier, gm.record("Oshen").trainings) == ("major", ("firebending",))

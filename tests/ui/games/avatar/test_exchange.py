from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tests.ui.widgets import gestures
from zidara_vtt.rules.avatar.actions.fighting import UseTechnique

CAPTAIN, WATCH = "Captain Oshen", "Harbour Watch"
ESC = Qt.Key.Key_Escape
REVEALED, TOMA_HAS_ROLLED, CAPTAINS_TURN = 8, 9, 13


def ties(canvas):
    names = {token.id: token.name for token in canvas.tokens}
    return {frozenset(names[key] for key in pair) for pair in canvas.ties}


def test_a_drag_between_tokens_engages_them_on_both_screens_and_another_parts_them(on_the_roof):
    gm, pair = on_the_roof(), frozenset(("Toma", CAPTAIN))
    gm.drag(gm.token("Toma"), gm.token(CAPTAIN))
    assert pair in ties(gm.session.gm.canvas) & ties(gm.session.player.canvas)
    gm.drag(gm.token(CAPTAIN), gm.token("Toma"))
    assert pair not in ties(gm.session.gm.canvas)


def test_a_hidden_token_takes_its_ties_off_the_shared_screen(on_the_roof):
    gm = on_the_roof()
    gm.click(gm.token(CAPTAIN))
    gm.key(Qt.Key.Key_H)
    assert len(ties(gm.session.gm.canvas)) == 3
    assert ties(gm.session.player.canvas) == {frozenset(("Toma", WATCH))}


def test_a_selected_token_shows_no_stride_and_moves_freely(on_the_roof):
    gm = on_the_roof()
    gm.drag(gm.token("Ilka"), gm.cell(18.5, 3.5))
    assert gm.session.selection and gm.session.gm.overlay is gm.session.player.overlay is None
    assert gm.session.token_of(gm.record("Ilka").id).at == (18, 3)


def test_the_picker_offers_only_what_the_roll_allows_and_says_why_not_the_rest(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED)
    assert gm.offered() == ["Ready", "Retaliate", "Seize a Position", "Earth Armor"]
    assert {"TOMA CHOOSES", "Earth Armor"} <= set(gm.shared())
    gm.chip("why_not")
    assert "Strike\tStrike belongs to advance and attack." in gestures.entries()
    gm.key(ESC)
    gm.chip("technique:Ready")
    gm.key(ESC)
    gm.enter()
    assert gm.record("Toma").fatigue == 0 and gm.session.prompt is None


def test_an_unaffordable_technique_is_refused_with_its_reason_and_can_be_overruled(on_the_roof):
    gm = on_the_roof(CAPTAINS_TURN, {"do": "edit_npc", "who": CAPTAIN, "fatigue": 5})
    assert "Fire Blade" not in gm.offered()
    gm.chip("why_not")
    gm.menu("Fire Blade")
    gm.click(gm.token("Ilka"))
    gm.enter()
    assert gm.refusals == ["Fire Blade costs 1 fatigue, and Captain Oshen has 0 boxes left."]
    assert gm.record("Ilka").fatigue == 0
    gm.button("Overrule")
    assert gm.record("Ilka").fatigue == 2


def test_passing_hands_the_tray_on_and_undoes(on_the_roof):
    gm = on_the_roof(CAPTAINS_TURN)
    gm.chip("pass")
    assert gm.tray.turn.combatant.name == WATCH
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.tray.turn.combatant.name == CAPTAIN


def test_one_who_is_trapped_is_offered_the_way_out_and_one_who_is_stunned_steadies(on_the_roof):
    gm = on_the_roof(
        REVEALED,
        {"do": "add_status", "who": "Toma", "status": "Stunned"},
        {"do": "add_status", "who": "Renzu", "status": "Trapped"},
    )
    gm.enter()
    gm.enter()
    gm.answer(amount="3")
    assert (gm.record("Toma").statuses, gm.record("Renzu").statuses, gm.record("Renzu").fatigue) == (
        (),
        (),
        3,
    )
    assert gm.tray.page.button.accessibleName() == "Roll"


def test_a_hold_can_be_invoked_from_the_tray_in_anyones_turn(on_the_roof):
    gm = on_the_roof(
        7,
        {"do": "choose_approach", "who": "Ilka", "approach": "defend"},
        {"do": "reveal_approaches"},
        {"do": "stance", "who": "Ilka", "faces": [4, 4]},
        {"do": "use_technique", "who": "Ilka", "technique": "Water Cloak"},
    )
    assert gm.tray.turn.combatant.name == "Toma"
    assert gm.tray.page.findChild(QPushButton, "invoke:Water Cloak").text() == "Invoke Ilka's Water Cloak"
    gm.chip("invoke:Water Cloak")
    gm.answer()
    assert "Water Cloak · 2" in gm.shared()


def test_a_fight_is_built_from_nothing_and_fought_without_a_map(from_nothing):
    gm = from_nothing
    gm.chip("new_character")
    gm.line("Suli, 1 0 -1 2, Care/Force: Fire Whip")
    gm.chip("new_npc")
    gm.line("<b>& toughs, major group, Greed 1: Pounce")
    suli, toughs = gm.record("Suli"), gm.record("<b>& toughs")
    assert (suli.passion, suli.principles, suli.trainings) == (2, ("Care", "Force"), ("firebending",))
    assert (toughs.most_fatigue, toughs.group, toughs.principle, toughs.balance) == (5, True, "Greed", 1)
    gm.right_click(gm.card("Suli"))
    gm.pick("Engaged with", toughs.name)
    gm.enter()
    gm.chip("approach:attack")
    gm.chip("approach:evade")
    gm.step("step_3", "reveal")
    gm.enter()
    gm.use("Pounce")
    assert [status.name for status in gm.record("Suli").statuses] == ["Impaired"]
    assert toughs.name in gm.shared() and gm.refusals == []


def test_the_lineup_leaves_someone_out_and_makes_a_rival(on_the_roof):
    gm = on_the_roof()
    gm.step("lineup", f"joins:{gm.record(WATCH).id}")
    gm.step("lineup", f"rival:{gm.record('Renzu').id}")
    gm.step("lineup", "start")
    cards = gm.session.player.game.exchange.cards
    assert [card.name for card in cards if card.face_down] == ["Ilka", "Toma", "Renzu", CAPTAIN]


def test_enter_ends_the_fight_once_a_side_is_down(on_the_roof):
    gm = on_the_roof(None)
    gm.enter()
    assert "The fight is over." in gm.heard() and gm.record("Toma").statuses == ()


def test_a_reaction_to_harm_says_how_much_of_it_is_left(on_the_roof):
    gm = on_the_roof(
        7,
        {"do": "choose_approach", "who": "Ilka", "approach": "defend"},
        {"do": "reveal_approaches"},
        {"do": "stance", "who": "Ilka", "faces": [4, 4]},
        {"do": "use_technique", "who": "Ilka", "technique": "Water Cloak"},
        {"do": "next_step", "overrule": True},
    )
    gm.session.submit(UseTechnique(who="Captain Oshen", technique="Strike", targets=("Ilka",)))
    gm.choose("hammer")
    assert "against 2 fatigue from Captain Oshen" in gm.session.prompt.question
    gm.choose("yes")
    assert "against 1 fatigue from Captain Oshen" in gm.session.prompt.question


def test_an_amount_is_picked_by_its_own_digit(on_the_roof):
    gm = on_the_roof(13, {"do": "edit_npc", "who": "Captain Oshen", "techniques": ["Lightning Blast"]})
    gm.chip("technique:Lightning Blast")
    gm.enter()
    gm.line("1")
    gm.answer()
    assert gm.record("Captain Oshen").fatigue == 1

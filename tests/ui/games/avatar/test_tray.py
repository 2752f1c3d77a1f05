"""The tray by keyboard and on a small laptop, and what it leaves to the GM."""

from PySide6.QtCore import Qt

from zidara_vtt.rules.avatar.actions.sheets import EditCharacter, LearnTechnique

TOMA_HAS_ROLLED = 9


def test_an_exchange_is_played_with_digits_and_enter(on_the_roof):
    gm = on_the_roof()
    gm.enter()
    for key in (Qt.Key.Key_1, Qt.Key.Key_3, Qt.Key.Key_2, Qt.Key.Key_2, Qt.Key.Key_2):
        gm.key(key)
    gm.enter()
    gm.key(Qt.Key.Key_9)
    gm.key(Qt.Key.Key_1)
    gm.key(Qt.Key.Key_T)
    gm.menu("Toma")
    gm.enter()
    gm.answer()
    assert "Captain Oshen uses Ready on Toma." in gm.heard()
    gm.key(Qt.Key.Key_P, Qt.KeyboardModifier.ShiftModifier)
    assert gm.tray.page is gm.tray.between and gm.refusals == []


def test_nine_steps_through_the_moves_past_the_ninth(on_the_roof):
    gm = on_the_roof()
    gm.key(Qt.Key.Key_1)
    for move in ("deny", "resist", "deny"):
        gm.key(Qt.Key.Key_9)
        assert gm.tray.moves.roll.move == move


def test_the_play_menu_fits_a_small_laptop(on_the_roof):
    assert on_the_roof().window.commands.menus["Play"].sizeHint().height() < 650


def test_a_miss_stays_in_the_tray_with_what_it_leaves_to_the_gm(on_the_roof):
    gm = on_the_roof()
    gm.key(Qt.Key.Key_3)
    gm.key(Qt.Key.Key_3)
    gm.enter()
    assert gm.session.prompt.title == "Renzu: intimidate, 2d6 +2"
    assert "2d6" not in gm.session.prompt.public
    gm.faces("1 1")
    page = gm.tray.page
    assert page.outcome.text().endswith("1 + 1, Passion +2 = 4. A miss.")
    assert page.tasks.isVisible() and page.tasks.text() == "Left to you: Say what the miss brings."
    gm.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert not page.tasks.isVisible() and not page.outcome.isVisible()


def test_a_techniques_tasks_follow_the_tray_to_the_next_turn_and_stay_off_the_shared_screen(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED)
    gm.use("Seize a Position")
    assert gm.tray.turn.combatant.name == "Renzu"
    assert gm.tray.page.tasks.text() == (
        "Left to you: Move Toma's token. Say what the position is worth (Seize a Position)."
    )
    assert "Toma goes to a new position." in gm.heard() and "token" not in gm.heard()


def test_what_the_story_must_allow_is_said_before_a_technique_is_used(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED)
    gm.chip("technique:Ready")
    assert gm.tray.page.note.text() == "The status must fit the story."
    assert gm.tray.turn.targets == (gm.record("Toma").id,)


def test_impaired_is_shown_only_on_a_roll_that_it_would_hinder(on_the_roof):
    gm = on_the_roof(0, {"do": "add_status", "who": "Ilka", "status": "Impaired"})
    gm.click(gm.card("Ilka"))
    gm.chip("move:push")
    assert gm.tray.page.control("impaired")
    gm.chip("move:deny")
    assert gm.tray.page.control("impaired") is None


def test_every_question_of_an_assessment_is_in_sight_on_a_small_laptop(on_the_roof):
    gm = on_the_roof()
    gm.window.resize(1366, 740)
    gm.click(gm.card("Ilka"))
    gm.enter()
    gm.faces("6 6")
    form = gm.window.prompt_tray.form
    assert form.question.text() == "Ilka asks… (1 of 2)"
    assert [chip.visibleRegion().boundingRect() for chip in form.chips] == [c.rect() for c in form.chips]


def test_a_typed_character_has_levels_and_a_slip_is_met_with_the_likely_name(from_nothing):
    gm = from_nothing
    assert not gm.desk.header.button.isEnabled()
    gm.chip("new_character")
    gm.line("Nuka: Water Cloak, Refresh (learned), water whip practiced")
    levels = [(each.name, each.level) for each in gm.record("Nuka").techniques]
    assert levels == [("Water Cloak", "mastered"), ("Refresh", "learned"), ("Water Whip", "practiced")]
    gm.session.submit(LearnTechnique(who="Nuka", technique="Ice Prisn"))
    assert gm.refusals == ['There is no technique called "Ice Prisn". Did you mean Ice Prison?']


def test_the_main_button_claims_enter_only_while_enter_would_press_it(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED)
    page = gm.tray.page
    assert page.button.text() == "Use  ↵"
    page.control("technique:Seize a Position").setFocus()
    assert page.button.text() == "Use"
    gm.enter()
    assert page.control("technique:Seize a Position").hasFocus() and page.button.text() == "Use  ↵"
    page.control("pass").setFocus()
    assert page.button.text() == "Use"
    gm.window.workspace.take_focus()
    assert page.button.text() == "Use  ↵"


def test_many_chips_leave_the_map_its_size_and_the_rest_are_in_a_menu(on_the_roof):
    gm = on_the_roof()
    gm.window.resize(1366, 768)
    strip = gm.desk.footer.cards
    height = strip.height()
    marks = {"conditions": ("Afraid", "Angry", "Guilty", "Insecure"), "statuses": ("Doomed", "Prepared")}
    gm.session.submit(EditCharacter(who="Toma", **marks))
    gm.click(gm.card("Toma", "more"))
    gm.pick("Prepared", "Clear Prepared")
    assert strip.height() == height and [each.name for each in gm.record("Toma").statuses] == ["Doomed"]


def test_an_option_shows_its_digit(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED)
    digit, name = gm.tray.page.control("technique:Seize a Position").text().split(": ")
    gm.key(getattr(Qt.Key, f"Key_{digit}"))
    assert name.startswith(gm.tray.turn.technique) and gm.tray.turn.technique


def test_seven_techniques_keep_their_names_and_their_digits_on_a_small_laptop(on_the_roof):
    known = ["Earth Armor", "Stone Shield", "Dust Stepping", "Take Cover"]
    gm = on_the_roof(TOMA_HAS_ROLLED, {"do": "edit_character", "who": "Toma", "techniques": known})
    gm.window.resize(1366, 740)
    gm.chip("technique:Stone Shield")
    page = gm.tray.page
    shown = [page.control(f"technique:{name}") for name in gm.offered()] + [about := page.control("about")]
    assert len(shown) == 8 and about.text().endswith("of a cost.")
    assert all(each.visibleRegion().boundingRect() == each.rect() for each in shown)
    assert all(each.width() >= each.sizeHint().width() and "…" not in each.text() for each in shown[:-1])


def test_a_used_technique_keeps_its_place_and_leaves_the_players_list(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED - 1, {"do": "stance", "who": "Toma", "faces": [6, 6]})
    gm.use("Retaliate")
    page = gm.tray.page
    assert page.control("technique:Seize a Position").text().startswith("3: ")
    assert not page.control("used:Retaliate").isEnabled()
    assert "Another basic or mastered technique" in gm.shared()
    assert not any(words.startswith("Foes who harm you") for words in gm.shared())


def test_moving_the_token_ticks_off_that_task_alone(on_the_roof):
    gm = on_the_roof(TOMA_HAS_ROLLED)
    gm.use("Seize a Position")
    gm.drag(gm.token("Toma"), gm.cell(7.5, 3.5))
    assert gm.tray.page.tasks.text() == "Left to you: Say what the position is worth (Seize a Position)."


def test_an_approach_shows_one_digit_and_inspired_is_offered_between_exchanges(on_the_roof):
    gm = on_the_roof(0, {"do": "add_status", "who": "Ilka", "status": "Inspired"})
    gm.chip("use:Inspired:Ilka")
    gm.answer(toward="Justice")
    assert (gm.record("Ilka").balance, gm.record("Ilka").statuses) == (-1, ())
    gm.enter()
    assert gm.tray.page.control("approach:attack").text() == "2: Advance and attack"


def test_a_click_on_the_likely_target_agrees_with_it_and_a_second_lets_it_go(on_the_roof):
    gm = on_the_roof(
        TOMA_HAS_ROLLED,
        {"do": "edit_character", "who": "Toma", "trainings": [], "techniques": ["Flow as Water"]},
    )
    gm.chip("technique:Flow as Water")
    for aimed in ("On Harbour Watch ▾", "On nobody ▾"):
        gm.click(gm.card("Harbour Watch", ""))
        assert gm.tray.page.control("target").text() == aimed

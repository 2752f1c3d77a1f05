"""The less common rules, reached by real gestures and seen by the players."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.widgets.gestures import part

LEFT = "Left Warden"


def sheet(who, **fields):
    return {"do": "edit_character", "who": who, **fields}


def condition(who, name):
    return {"do": "add_condition", "who": who, "name": name, "die": "d8"}


def more(gm, who, *path):
    gm.click(gm.card(who))
    gm.chip("more")
    gm.pick(*path)


def purpose(gm, who, words, target):
    gm.click(gm.card(who))
    gm.chip("purpose:0")
    gm.menu(words)
    gm.click(gm.card(target))


def settle(gm):
    while gm.window.session.prompt:
        gm.enter()


def test_holding_a_breath_the_bag_and_extra_actions(at_the_manor):
    bag = sheet("Dorrie", items=[{"name": "lantern", "in_bag": True}], confidence="d12")
    gm = at_the_manor(5, bag, sheet("Vesk", confidence="d4"))
    gm.click(gm.card("Bram"))
    gm.chip("hold")
    assert "holding" in gm.shared()
    more(gm, "Vesk", "Take a breath")
    more(gm, "Dorrie", "From the bag", "lantern")
    more(gm, "Dorrie", "Cash in d12 Confidence for an action")
    more(gm, "Isolde", "Extra action, out of hiding")
    assert [gm.record(name).confidence for name in ("Vesk", "Dorrie")] == [6, 6]
    assert not gm.record("Dorrie").items[0].in_bag and "2 actions" in gm.shared()


def test_someone_shaken_is_told_the_price_of_going_at_a_threat(at_the_manor):
    gm = at_the_manor(5, sheet("Bram", confidence="d2"))
    gm.click(gm.card("Bram"))
    gm.click(gm.card(LEFT))
    assert "1 Resolve (shaken)" in gm.tray.page.note.text()


def test_a_layered_threat_rolls_every_layer_and_its_tough_is_chipped_in_the_open(at_the_manor):
    gm = at_the_manor(
        5,
        {
            "do": "add_threat",
            "name": "Golem",
            "challenge": 3,
            "layered": True,
            "tags": ["Clay", {"name": "Tough", "tough": 20}],
        },
    )
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Golem", "tag:Tough"))
    gm.enter()
    gm.faces("7 2 3")
    assert {"Layered", "Tough 13", "stands at 3"} <= set(gm.shared())


def test_an_opening_takes_two_tags_off_a_boss(at_the_manor):
    gm = at_the_manor(5)
    gm.click(gm.card("Bram"))
    gm.click(gm.card(LEFT, "tag:Armoured"))
    gm.chip("options:0")
    gm.menu("An opening")
    gm.enter()
    gm.faces("7 2")
    settle(gm)
    assert sum(tag.stripped for tag in gm.record(LEFT).tags) == 2


def test_a_spend_is_announced_and_the_condition_broken_in_time(at_the_manor):
    gm = at_the_manor(5, condition("Bram", "Pinned"))
    # The offscreen display is 800 px high, and would cut short a menu opened below that.
    gm.window.resize(1366, 768)
    gm.card("Bram")
    gm.right_click(gm.card("Bram", "condition:Pinned"))
    gm.pick("Spend it when the round ends")
    assert "will spend Bram's Pinned" in gm.heard() and "Pinned d8, to be spent" in gm.shared()
    gm.click(gm.card("Bram"))
    gm.click(gm.card("Bram", "condition:Pinned"))
    gm.enter()
    gm.faces("5 1")
    assert gm.record("Bram").conditions == ()


def test_what_a_spent_condition_leaves_shows_on_the_card(at_the_manor):
    gm = at_the_manor(5, condition("Bram", "Pinned"))
    gm.window.resize(1366, 749)
    gm.click(gm.card("Bram"))
    gm.right_click(gm.card("Bram", "condition:Pinned"))
    gm.pick("Spend it now")
    gm.button("Overrule")
    assert part(gm.window.desk.footer.cards, gm.record("Bram").id, "mark:no_movement").text == "Can't move"
    assert "Can't move" in gm.shared()


def test_a_full_track_blazes_and_leaves_a_scar(at_the_manor):
    gm = at_the_manor(5, sheet("Vesk", hurt=9))
    gm.right_click(gm.card("Vesk"))
    gm.pick("Take a Hurt")
    gm.choose("scar")
    assert gm.record("Vesk").scars == 1 and "Blazed" in gm.shared()


def test_a_healer_a_leader_and_a_hunter(at_the_manor):
    kinds = {"Dorrie": "Healer", "Bram": "Leader", "Vesk": "Hunter"}
    gm = at_the_manor(5, sheet("Isolde", hurt=2), *(sheet(who, archetypes=[it]) for who, it in kinds.items()))
    purpose(gm, "Dorrie", "Heal", "Isolde")
    gm.enter()
    gm.faces("5 1")
    settle(gm)
    assert gm.record("Isolde").hurt == 1
    purpose(gm, "Bram", "Lead", "Isolde")
    gm.enter()
    assert "1 action · +4" in gm.shared()
    purpose(gm, "Vesk", "Mark", LEFT)
    gm.enter()
    gm.faces("5 1")
    settle(gm)
    assert "Marked d10" in gm.shared()


def test_one_player_strikes_another(at_the_manor):
    gm = at_the_manor(5)
    purpose(gm, "Bram", "Strike another", "Vesk")
    gm.enter()
    gm.faces("7 1")
    while not any(option.value == "hurt" for option in gm.window.session.prompt.options):
        gm.enter()
    gm.choose("hurt")
    assert gm.record("Vesk").hurt == 1


def test_a_consequence_reaches_a_campaign_clock_the_party_goal_and_an_aspiration(at_the_manor):
    gm = at_the_manor(
        5,
        {"do": "add_clock", "name": "The debt falls due", "die": "d8", "kind": "campaign"},
        {"do": "edit_party", "goal": "Buy the theatre", "goal_die": "d8"},
        sheet("Bram", aspiration="A farm", aspiration_die="d6"),
    )
    for words in ("clock", "Party Goal", "Aspiration"):
        gm.right_click(gm.card("Bram"))
        gm.pick("A consequence…")
        gm.choose(next(each.value for each in gm.window.session.prompt.options if words in each.label))
        if gm.window.session.prompt:
            gm.choose("The debt falls due")
    shared = gm.window.session.player.game
    assert (shared.goal_die, shared.clocks[0].die, gm.record("Bram").aspiration_die) == (6, 6, 4)
    assert {"Buy the theatre", "The debt falls due"} <= set(gm.shared())


def test_a_sheet_goes_on_the_shared_screen_and_comes_off(at_the_manor):
    gm = at_the_manor(0, sheet("Bram", aspiration="A farm"))
    gm.right_click(gm.card("Bram"))
    gm.pick("Show on the shared screen")
    assert "A farm" in gm.window.session.player.shown.page.text
    gm.window.desk.open_sheet(gm.record("Bram").id)
    gm.click(gm.middle(gm.window.desk.sheets.show_button))
    assert gm.window.session.player.shown is None


def test_a_click_on_a_friend_aims_whatever_waits_for_one(at_the_manor):
    hurt = (sheet(who, hurt=2) for who in ("Bram", "Vesk"))
    gm = at_the_manor(5, *hurt, sheet("Dorrie", archetypes=["Healer"]), condition("Vesk", "Pinned"))
    bram, vesk = gm.record("Bram").id, gm.record("Vesk").id
    purpose(gm, "Dorrie", "Heal", "Bram")
    gm.chip("split")
    gm.click(gm.card("Vesk"))
    assert [(i.to, i.target) for i in gm.tray.turn.builder.roll.intents] == [("heal", bram), ("heal", vesk)]
    purpose(gm, "Isolde", "Break a condition", "Vesk")
    assert gm.tray.turn.builder.roll.who == gm.record("Isolde").id
    assert [(i.to, i.target, i.what) for i in gm.tray.turn.builder.roll.intents] == [
        ("break", vesk, "Pinned")
    ]


def test_a_double_click_opens_a_sheet_and_leaves_the_roll_alone(at_the_manor):
    gm = at_the_manor(5)
    gm.click(gm.card("Bram"))
    gm.click(gm.card(LEFT, "tag:Old"))
    built = gm.tray.turn.builder.roll
    for name, find in (("Maid", gm.card), ("Right Warden", gm.token), ("Vesk", gm.card)):
        QTest.mouseDClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=find(name))
        assert gm.window.desk.sheets.subject == gm.record(name).id
        assert gm.tray.turn.builder.roll == built


def test_a_free_extra_action_is_offered_before_resolve_and_a_threats_condition_is_spent(at_the_manor):
    traits = [{"name": "Second Wind", "gives": "extra_action"}, {"name": "Stalwart", "gives": "hit_boon"}]
    acted = {"do": "defend", "who": "Bram"}
    gm = at_the_manor(5, sheet("Bram", traits=traits), condition("Maid", "Burning"), acted)
    gm.click(gm.card("Bram"))
    gm.chip("extra")
    gm.menu("Use Second Wind")
    assert gm.record("Bram").resolve == 2 and "Bram has an extra action" in gm.heard()
    assert gm.window.desk.footer.cards.laid(gm.record("Bram").id).find("trait:Stalwart") is None
    more(gm, "Vesk", "Spend a threat's condition", "Maid's Burning")
    assert gm.record("Maid").fallen and gm.record("Vesk").confidence == 8


def test_downtime_offers_its_slots_in_the_tray(at_the_manor):
    worn = [sheet("Bram", armour="d2", hurt=6, catches=["Limp", "Cough"]), sheet("Vesk", armour="d2")]
    gm = at_the_manor(0, *worn, sheet("Dorrie", hurt=3, catches=["Burn"]), {"do": "end_scene"})
    gm.chip("downtime")
    gm.chip("slots:Bram")
    gm.menu("Heal Cough")
    gm.chip("slot:Vesk:armour")
    assert (gm.record("Bram").catches, gm.record("Bram").hurt, gm.record("Vesk").armour) == (("Limp",), 3, 2)
    assert [line.text for line in gm.window.session.gm.log].count("Downtime: all Resolve returns.") == 1
    gm.enter()
    assert gm.tray.page.control("telegraph") and not gm.tray.between.resting

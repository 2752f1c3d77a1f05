"""The Vane manor, from the example's start to the end of round 3, by mouse and keys with real dice."""

from tests.ui.games.zidara.hands import Hands
from zidara_vtt.campaigns import create_example
from zidara_vtt.rules.zidara.system import Zidara

LEFT, RIGHT = "Left Warden", "Right Warden"
PAINTINGS, TRACE = "Get the paintings out", "Leave no trace"


def round_one(gm):
    gm.telegraph(LEFT, "Bram", "Pin")
    gm.telegraph(LEFT, "Vesk", "Low")
    gm.telegraph(RIGHT, "Isolde", "Spear")
    gm.telegraph(RIGHT, PAINTINGS, "Block")
    gm.telegraph("Maid", "The household wakes", "Run")

    gm.click(gm.token("Bram"))
    gm.chip("defend")
    gm.enter()

    gm.click(gm.token("Isolde"))
    gm.chip("set:Study")
    gm.chip("bring")
    gm.menu("know a binding")
    gm.click(gm.token(RIGHT))
    gm.chip("split")
    gm.enter()
    gm.faces("5 4 3")
    gm.choose("Bound to a Place")
    gm.choose("A Person Inside")

    gm.click(gm.token("Isolde"))
    gm.chip("extra")
    gm.chip("set:Ward")
    gm.click(gm.token("Vesk"))
    gm.enter()

    gm.click(gm.token("Dorrie"))
    gm.chip("set:Talk")
    gm.click(gm.card("Run and wake the house"))
    gm.enter()
    gm.faces("6 3")
    gm.click(gm.card("Dorrie", "trait:Reads People"))
    gm.choose("A Servant Saw Bram")

    gm.click(gm.token("Vesk"))
    gm.click(gm.card(PAINTINGS, "tag:Three of Them"))
    gm.enter()
    gm.faces("9 4")

    gm.enter()
    gm.faces("4 2 10 6")
    gm.choose("boost")
    gm.choose("stand")
    gm.choose("hurt")
    gm.faces("2 7")
    gm.choose("armour")


def round_two(gm):
    gm.telegraph(LEFT, "Bram", "Crushing blow")
    gm.telegraph(RIGHT, "Vesk", "Two quick jabs 2d8")
    gm.telegraph(RIGHT, "Dorrie", "Spear")
    gm.click(gm.card("Ground", "tag:Portraits That Watch"))
    gm.chip("telegraph")
    gm.click(gm.token("Isolde"))
    gm.type("A portrait whispers her name d6 vs Confidence")
    gm.enter()

    gm.drag(gm.token("Dorrie"), gm.cell(7.5, 5.5))
    gm.click(gm.card("Spear thrust", "take"))
    gm.menu("Bram takes it")

    gm.click(gm.token("Dorrie"))
    gm.chip("more")
    gm.menu("Quick heal Bram")

    gm.click(gm.token("Isolde"))
    gm.chip("join")
    gm.menu("Lift and carry", after="Bram")
    gm.click(gm.card(LEFT, "tag:Bound to a Place"))
    gm.enter()
    gm.faces("11 9")

    gm.click(gm.token("Vesk"))
    gm.chip("set:Move")
    gm.chip("line:Roof Runner")
    gm.click(gm.card(PAINTINGS, "tag:Blocked"))
    gm.enter()
    gm.faces("5 4")

    gm.click(gm.token("Dorrie"))
    gm.chip("extra")
    gm.click(gm.card(TRACE, "tag:A Servant Saw Bram"))
    gm.enter()
    gm.faces("5 2")

    gm.enter()
    gm.faces("3 6 2")
    gm.choose("hurt")
    gm.choose("yes")
    gm.choose("hurt")
    gm.faces("2 4")
    gm.choose("stand")
    gm.choose("shake")


def round_three(gm):
    gm.telegraph(RIGHT, "Isolde", "Spear")
    gm.telegraph(RIGHT, "Bram", "Pin")
    gm.telegraph(RIGHT, "Vesk", "Cut the rope")
    gm.chip("telegraph")
    gm.click(gm.card(TRACE))
    gm.type("The butler's lantern d8")
    gm.enter()

    gm.click(gm.token("Isolde"))
    gm.chip("set:The dead")
    gm.chip("bring")
    gm.menu("Go beyond")
    gm.chip("bring")
    gm.menu("A Person Inside")
    gm.click(gm.card(RIGHT, "tag:A Person Inside"))
    gm.enter()
    gm.faces("8 6")

    gm.click(gm.token("Bram"))
    gm.chip("set:Lift and carry")
    gm.chip("join")
    gm.menu("1 step", after="Vesk")
    gm.click(gm.card(PAINTINGS, "tag:Heavy Load"))
    gm.enter()
    gm.faces("7 3")

    gm.click(gm.token("Dorrie"))
    gm.chip("set:Pass as someone else")
    gm.click(gm.card("The butler's lantern"))
    gm.chip("split")
    gm.click(gm.card(TRACE, "tag:Watched"))
    gm.enter()
    gm.faces("6 4 4 3")

    gm.enter()


def test_the_manor_fight_ends_as_the_rulebook_says_in_160_gestures_or_fewer(open_window, tmp_path):
    create_example(path := tmp_path / "manor.zidara", Zidara(), "vane-manor")
    gm = Hands(open_window(path))
    refusals = []
    gm.window.session.refused.connect(lambda reason, _: refusals.append(reason))

    gm.button("Real dice")
    round_one(gm)
    round_two(gm)
    round_three(gm)

    assert refusals == []
    sheets = Zidara().describe_characters(gm.window.session.table.state, public=False)
    assert {who["name"]: tuple(who["sheet"].values()) for who in sheets} == {
        "Bram": (5, 2, "d6", "d8", 1),
        "Vesk": (5, 2, "d2", "d6", 0),
        "Dorrie": (5, 1, "d2", "d6", 0),
        "Isolde": (5, 0, "d2", "d10", 0),
    }
    assert gm.record(LEFT).fallen and gm.record(RIGHT).fallen
    assert (gm.record(PAINTINGS).state, gm.record(TRACE).state) == ("won", "won")
    assert gm.record("The household wakes").die == 2
    assert gm.tray.page.control("end_scene").isVisible()
    assert "…" not in gm.tray.page.control("end_scene").text()
    print(f"The manor took {gm.gestures} gestures.")
    assert gm.gestures <= 160

"""The library vaults, from the top of the stair to the catalogue, by mouse and keys with real dice."""

CATALOGUE, ALARM = "Recover the catalogue", "The Keeper wakes"


def test_the_vaults_end_as_the_rulebook_says(in_the_vaults):
    gm = in_the_vaults()
    gm.window.resize(1366, 768)
    assert "Pressure Plate on the Fifth Step" not in gm.shared()

    gm.click(gm.card("Vesk"))
    gm.click(gm.box("The stair"))
    gm.chip("bring")
    gm.menu("Burglar")
    gm.chip("second")
    gm.enter()
    assert [hand.sides for hand in gm.window.session.prompt.hands] == [(6,), (8,)]
    gm.faces("5 2")
    gm.choose("Pressure Plate on the Fifth Step")
    assert {"The stair", "Narrow", "Pressure Plate on the Fifth Step"} <= set(gm.shared())

    gm.chip("go:The scriptorium")
    gm.chip("go:The bone room")
    gm.choose("yes")
    assert {"The bone room", "Loose Bones", "Moor cat", "asleep"} <= set(gm.shared())
    gm.chip("go:The archive")

    gm.chip("telegraph")
    gm.click(gm.card(ALARM))
    gm.type("The ward screams d6")
    gm.enter()

    gm.click(gm.card("Isolde"))
    gm.chip("set:Ward")
    gm.chip("bring")
    gm.menu("read the order")
    gm.chip("second")
    gm.click(gm.card(CATALOGUE, "tag:Warded Door"))
    gm.chip("split")
    gm.click(gm.card("The ward screams"))
    gm.enter()
    assert gm.window.session.prompt.hands[0].sides == (6, 4)
    gm.faces("6 3 5 6")
    while gm.window.session.prompt:
        gm.enter()

    gm.click(gm.card("Vesk"))
    gm.chip("set:Locks")
    gm.click(gm.card(CATALOGUE, "tag:Locked Cage"))
    gm.enter()
    gm.faces("6 6")
    gm.choose("tie")

    print(f"The library vaults took {gm.gestures} gestures.")
    assert gm.window.session.prompt is None
    assert (gm.record(CATALOGUE).state, gm.record(ALARM).die) == ("won", 6)
    assert (gm.record("Vesk").aura, gm.record("Isolde").aura) == (3, 5)
    assert gm.record("Moor cat").asleep
    assert gm.gestures <= 40

"""Techniques that tell later, each played out by hand from the rulebook's text.

Each case starts with Ash knowing the technique and the approaches revealed. `use` uses it.
"""

from tests.rules.avatar.game import MISS, WEAK
from tests.rules.avatar.outcomes import TWO, A, D, E

LATER = {}


def case(name, approach, **sheet):
    return lambda play: LATER.setdefault(name, (approach, sheet, play))


@case("Retaliate", D)
def _(g, use):
    use()
    g.strike()
    g.strike(by="Goon", response="shift")
    g.shows(Ash="2 +1", Foe="1", Goon="1")


@case("Pressure", A)
def _(g, use):
    use("Foe", approach="evade")
    g.end()
    g.do("start_exchange")
    g.refuses("can't evade and observe", "choose_approach", who="Foe", approach="evade")


@case("Commit", E)
def _(g, use):
    use(toward="Force")
    g.end()
    assert "Force +1" in g.move("push", WEAK, principle="Force")
    g.shows(Ash="0 -1")
    g.move("push", WEAK, principle="Force")
    g.shows(Ash="1 -1")


@case("Protect", D)
def _(g, use):
    use("Bex")
    g.strike("Bex")
    g.exchange(D)
    g.shows(Ash="1", Bex="0")
    use("Bex")
    g.end()
    g.shows(Ash="2 Inspired", Bex="0 Inspired")


@case("Seek Vulnerabilities", E)
def _(g, use):
    g.set("Foe", known=True)
    use("Foe")
    g.exchange(A)
    g.use("Strike", "Foe", option=["plain", "twice"])
    g.shows(Ash="1", Foe="2 +2")
    assert not g.fight.lasting


@case("Sense Environment", E)
def _(g, use):
    use()
    g.exchange(A)
    g.roll(MISS)
    g.use("Smash")
    g.shows(Ash="0")


@case("Stand Strong", D)
def _(g, use):
    g.set("Foe", techniques=["Fire Blade"])
    use()
    g.use("Fire Blade", "Ash", who="Foe")
    g.shows(Ash="2 Prepared")


@case("Suck It Up", D)
def _(g, use):
    use()
    g.strike()
    g.strike(by="Goon")
    g.exchange(A)
    g.roll(MISS)
    g.use("Strike", "Foe")
    g.use("Pressure", "Foe")
    g.shows(Ash="4", Foe="2")


@case("Take Cover", D)
def _(g, use):
    use()
    g.strike()
    g.shows(Ash="0")
    g.strike(by="Goon")
    g.shows(Ash="2")


@case("Breath of Ice", D)
def _(g, use):
    use()
    g.shows(Foe="0 Impaired", Goon="0")
    g.do("engage", who="Goon", targets=["Ash"])
    g.shows(Goon="0 Impaired")


@case("Ice Gauntlet", D)
def _(g, use):
    use()
    for fatigue in "35":
        g.exchange(A)
        g.use("Strike", "Foe")
        g.shows(Ash="0 Prepared", Foe=fatigue)


@case("Stream the Water", A)
def _(g, use):
    use("Foe")
    g.refuses("pinned", "engage", who="Foe", targets=["Bex"])
    g.exchange(D, Foe=D)
    g.shows(Ash="2", Foe="0 Afraid")
    g.cannot("can't move", "Seize a Position", who="Foe")
    g.end(keep="no")
    assert not g.fight.lasting


@case("Water Cloak", D)
def _(g, use):
    use()
    g.strike(react=["yes", "no"])
    g.do("invoke", who="Ash", effect="Water Cloak")
    g.end()
    g.shows(Ash="3 Favored")
    assert g.holds("Water Cloak") == 1


@case("Detect the Heavy Step", D)
def _(g, use):
    use()
    g.strike(react="yes")
    g.shows(Ash="1", Foe="0")
    g.exchange(D)
    use()
    g.strike(react="yes", response="push on")
    g.shows(Ash="4", Foe="3")


@case("Earth Armor", D)
def _(g, use):
    use()
    g.strike()
    g.strike(by="Goon", response="condition")
    g.shows(Ash="0 Favored")
    g.exchange(D)
    g.strike()
    g.shows(Ash="0")


@case("Earth Launch", D)
def _(g, use):
    use()
    assert g.engaged() == []
    g.end()
    assert (g.engaged(), g.marks("Ash")) == (["Foe"], "1 Favored")


@case("Eat Dirt", E)
def _(g, use):
    use("Foe")
    g.end()
    g.do("start_exchange")
    g.shows(Ash="0", Foe="0 Impaired")
    g.refuses("can't defend", "choose_approach", who="Foe", approach="defend")


@case("Lava Star", D)
def _(g, use):
    use()
    g.exchange(A)
    g.use("Strike", "Foe", option=["plain", "give"], status="Doomed")
    g.shows(Ash="2 Favored", Foe="2 Doomed")
    g.end(keep="no")
    g.shows(Ash="2")


@case("Metal Bindings", E)
def _(g, use):
    use("Foe")
    g.shows(Ash="0 Favored", Foe="0 Impaired")
    g.refuses("can't bend metal", "clear_status", who="Foe", status="Impaired")
    g.do("disengage", who="Ash")
    g.shows(Ash="0")


@case("Stone Shield", D)
def _(g, use):
    use("Bex")
    g.strike("Bex")
    g.strike("Bex", by="Goon")
    g.exchange(A)
    g.strike("Bex")
    g.shows(Ash="1", Bex="2 Impaired")
    g.set("Ash", techniques=["Earth Sinking"])
    g.use("Earth Sinking", "Foe", pay="1")
    g.shows(Ash="2", Bex="2")


@case("Thick Mud", E)
def _(g, use):
    g.strike()
    g.strike(by="Goon")
    use()
    g.shows(Foe="0 Impaired", Goon="0")
    g.exchange(D)
    g.roll(MISS)
    g.cannot("belongs to advance and attack", "Strike", "Goon")
    g.use("Strike", "Foe")
    g.shows(Ash="3", Foe="2 Impaired")


@case("A Single Spark", E, conditions=[*TWO, "Guilty"])
def _(g, use):
    use()
    g.exchange(A)
    g.use("Strike", "Foe", option="hammer")
    g.do("invoke", who="Ash", effect="A Single Spark", target="Foe")
    g.use("Seize a Position")
    g.shows(Ash="1 Afraid Angry Guilty", Foe="2 Doomed")
    assert g.holds("A Single Spark") == 0


@case("Arc Lightning", E)
def _(g, use):
    g.set("Foe", conditions=TWO)
    g.strike()
    use("Foe")
    g.shows(Ash="2", Foe="0 Afraid Angry Guilty Stunned")


@case("Fire Whip", D)
def _(g, use):
    use("Foe")
    g.strike()
    g.strike(by="Goon", response="keep back")
    g.shows(Ash="2", Foe="3", Goon="0")


@case("Flame Knives", A)
def _(g, use):
    use(amount="2")
    for fatigue in ("4", "7", "9"):
        g.exchange(A)
        g.use("Strike", "Foe")
        g.shows(Ash="2", Foe=fatigue)


@case("Air Cushion", E)
def _(g, use):
    g.strike("Bex")
    use("Bex")
    g.shows(Ash="1", Bex="0")


@case("Air Scooter", E)
def _(g, use):
    use()
    g.exchange(D)
    g.shows(Ash="0 Favored")
    g.strike()
    g.shows(Ash="0")


@case("Air Swipe", D)
def _(g, use):
    use()
    g.strike()
    g.exchange(D)
    g.shows(Ash="1", Foe="0")
    use()
    g.end(target=["Foe", "Goon"])
    g.shows(Ash="1", Foe="2", Goon="2")


@case("Cushion the Forceful Fist", E)
def _(g, use):
    use()
    for marks in ("2 Favored", "4"):
        g.exchange(D)
        g.strike()
        g.shows(Ash=marks)


@case("Reed in the Wind", E)
def _(g, use):
    use("Foe", approach="attack")
    g.exchange(E)
    g.shows(Ash="2 Favored")
    g.reach(A)
    g.cannot("can't target Ash", "Strike", "Ash", who="Foe")


@case("Twisting Wind", D, fatigue=3)
def _(g, use):
    g.do("engage", who="Ash", targets=["Goon"])
    use()
    g.exchange(A)
    g.use("Strike", "Foe", option="hammer")
    assert (g.marks("Ash"), g.holds("Momentum")) == ("1", 1)


@case("Wind Run", D)
def _(g, use):
    use()
    g.do("engage", who="Goon", targets=["Ash"])
    g.exchange(D)
    use()
    g.end()
    assert (g.marks("Ash"), g.engaged(), g.fight.gone) == ("2", [], (g["Ash"].id,))


@case("Chart a Course", E)
def _(g, use):
    g.set("Foe", techniques=["Take Cover"])
    use(approach="attack", name=["Strike", "Smash"])
    assert "Smash" not in g.heard + str(g.table.player_view())
    g.exchange(A, Foe=D)
    g.use("Take Cover", who="Foe")
    g.use("Strike", "Foe", option="hammer")
    g.use("Smash")
    g.shows(Ash="0", Foe="2")


@case("Disarm", D)
def _(g, use):
    g.set("Foe", techniques=["Fire Blade"])
    use("Foe")
    g.exchange(A)
    g.reach(A)
    g.cannot("disarmed", "Fire Blade", "Ash", who="Foe")
    g.shows(Ash="2")


@case("Feint", E)
def _(g, use):
    g.strike()
    g.strike(by="Goon")
    use()
    g.shows(Ash="4", Foe="0 Afraid", Goon="0 Afraid")


@case("Parry", D)
def _(g, use):
    use("Foe")
    g.strike(option="hammer")
    g.strike(by="Goon")
    g.shows(Ash="3", Foe="1")


@case("Switch It Up", E)
def _(g, use):
    use("Foe")
    g.end()
    g.do("start_exchange")
    g.refuses("Foe chooses before Ash", "choose_approach", who="Ash", approach="attack")
    g.do("choose_approach", who="Foe", approach="defend")
    assert [c.approach for c in g.table.player_view().game.exchange.cards if c.name == "Foe"] == ["defend"]
    g.shows(Ash="1 Prepared")


@case("Take the High Ground", D)
def _(g, use):
    use("Foe")
    g.strike()
    g.strike(by="Goon")
    g.shows(Ash="3 Favored")


@case("Entangler", A)
def _(g, use):
    use("Foe")
    for marks in ("0 Trapped", "0 Trapped", "0"):
        g.exchange(A)
        g.shows(Ash="1", Foe=marks)


@case("Full-Power Attack", A, techniques=["Full-Power Attack", "Collect Material"])
def _(g, use):
    g.exchange(E)
    g.use("Collect Material")
    g.exchange(A)
    use("Foe")
    g.shows(Ash="0 Impaired Prepared", Foe="7")
    g.exchange(E)
    g.use("Collect Material")
    assert g.holds("Gears") == 0


@case("Jury Rig", A)
def _(g, use):
    use(name="Commit")
    assert g.holds("Gears") == 1
    g.use("Commit")
    assert (g.marks("Ash"), g.holds("Gears")) == ("0 Favored +1", 0)


@case("Pinpoint Flaws", E)
def _(g, use):
    use(name="Trapped")
    g.exchange(D)
    g.use("Smash", option="give", status="Trapped")
    g.shows(Ash="0", Foe="0 Trapped")


@case("Plant Trap", E)
def _(g, use):
    use()
    g.do("invoke", who="Ash", effect="Plant Trap", target="Goon")
    g.shows(Ash="1", Goon="0 Afraid +1")
    assert not g.fight.lasting


@case("Smoke Bomb", D)
def _(g, use):
    use()
    g.shows(Ash="1", Foe="0 Impaired")
    g.do("engage", who="Goon", targets=["Ash"])
    g.end(block="Goon")
    assert (g.marks("Goon"), g.fight.gone) == ("1", ())
    g.exchange(D)
    use()
    g.end()
    assert g.fight.gone == (g["Ash"].id,)

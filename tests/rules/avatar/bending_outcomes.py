"""The bending techniques that tell later, in the form of later_outcomes.py."""

from functools import partial

from tests.rules.avatar.game import MISS
from tests.rules.avatar.later_outcomes import listed
from tests.rules.avatar.outcomes import TWO, A, D, E

BENDING = {}
case = partial(listed, BENDING)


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
    g.use("Strike", "Foe", option="hammer", react="yes")
    g.use("Seize a Position")
    g.shows(Ash="1 Afraid Angry Guilty", Foe="2 Doomed")
    assert g.holds("A Single Spark") == 0


@case("Slip Over Ice", E)
def _(g, use):
    use("Foe", option="others", target=["Bex", "nobody"])
    assert (g.engaged("Ash"), g.engaged("Bex")) == ([], ["Foe"])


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

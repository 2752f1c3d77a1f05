"""Techniques that tell later, each played out by hand from the rulebook's text.

Each case starts with Ash knowing the technique and the approaches revealed. `use` uses it.
"""

from functools import partial

from tests.rules.avatar.game import MISS, WEAK
from tests.rules.avatar.outcomes import A, D, E

LATER = {}


def listed(cases, name, approach, **sheet):
    return lambda play: cases.setdefault(name, (approach, sheet, play))


case = partial(listed, LATER)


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


@case("Chart a Course", E)
def _(g, use):
    g.set("Foe", techniques=["Take Cover"])
    use(approach="attack", name=["Strike", "Smash"])
    seen = g.table.player_view().game
    assert "Smash" not in g.heard + str([seen.exchange, *(who.effects for who in seen.characters)])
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
    g.use("Smash")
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

"""Views for the shared screen, from the manor's first round up to far too much."""

from msgspec.structs import replace

from zidara_vtt.rules.zidara.views import (
    SharedCharacter,
    SharedClock,
    SharedGround,
    SharedStake,
    SharedTable,
    SharedTag,
    SharedTelegraph,
    SharedThreat,
)
from zidara_vtt.views.canvas import Badge
from zidara_vtt.views.screens import PlayerView


def tag(name, kind="going", stripped=False, weak=False, tough=0):
    return SharedTag(name, kind, stripped, weak, tough, False)


def character(name, **changes):
    return replace(SharedCharacter(0, name, (6,), 6, 5, 2, 2, 0, 3, 0, (), (), "acted", False), **changes)


WARDEN = (
    tag("Reach", "attack"),
    tag("Armoured"),
    tag("Fortified"),
    tag("Old"),
    tag("Bound to a Place", weak=True),
)
MANOR = SharedTable(
    heading="Round 1",
    waiting_for="Bram still to act",
    scene_clock=SharedClock(1, "The household wakes", 8, 8, ""),
    clocks=(),
    telegraphs=(
        SharedTelegraph(2, "Pin him to the wall", (10,), "armour", "Left Warden → Bram", "", True),
        SharedTelegraph(3, "Low sweep", (8,), "armour", "Left Warden → Vesk", "", True),
        SharedTelegraph(4, "Spear thrust", (10,), "armour", "Right Warden → Isolde", "", True),
        SharedTelegraph(
            5, "Block the doorway", (10,), "nothing", "Right Warden → Get the paintings out", "", True
        ),
        SharedTelegraph(6, "Run upstairs", (4,), "nothing", "Maid → The household wakes", "one answer", True),
    ),
    stakes=(
        SharedStake(
            7,
            "Get the paintings out",
            8,
            (tag("Three of Them", stripped=True), tag("Heavy Load")),
            4,
            None,
            "open",
        ),
        SharedStake(
            8, "Leave no trace", 6, (tag("Watched"),), 0, SharedClock(8, "Leave no trace", 8, 8, ""), "open"
        ),
    ),
    threats=(
        SharedThreat(9, "Left Warden", 10, WARDEN, (), 0, False, False, False),
        SharedThreat(10, "Right Warden", 10, WARDEN, (), 3, False, False, False),
        SharedThreat(11, "Maid", 4, (tag("Loyal", "drive"),), (), 0, False, False, False),
    ),
    ground=(SharedGround(12, "Ground", ("Candlelight", "Narrow Stair")),),
    crew=(
        character("Bram", bars=4, hurt=4, catches=("Cracked ribs",), status="1 action", ready=True),
        character("Vesk", conditions=(Badge("Warded", 6, True), Badge("Burning", 10, False))),
        character("Dorrie", armour=(2,), aura=3, scars=1),
        character("Isolde", armour=(2,), confidence=8, resolve=1),
    ),
    goal="",
    goal_die=2,
)


def crowded(times):
    """The manor so many times over, with no two copies of a threat alike."""
    copies = range(times)
    return replace(
        MANOR,
        telegraphs=MANOR.telegraphs * times,
        stakes=MANOR.stakes * times,
        threats=tuple(
            replace(threat, tags=(*threat.tags, tag("Tough", tough=20 + n)))
            for n in copies
            for threat in MANOR.threats
        ),
        ground=MANOR.ground * times,
        crew=MANOR.crew * times,
        clocks=(SharedClock(13, "The fire spreads", 0, 6, "The stair is alight."),),
        goal="Buy back the theatre",
    )


def view_of(table):
    return PlayerView(None, None, table, (), "")

"""An action, from its submission until it is stored and painted on both screens."""

import sys
from itertools import cycle

from tests.benchmarks.rig import dungeon, scene
from tests.benchmarks.rig.history import lengthen
from tests.benchmarks.rig.references import floor
from tests.benchmarks.rig.timing import against, flush, idle, middle, timed
from tests.benchmarks.rig.windows import application, settle, windows

_REPEATS = 21
_BACKUP_S = 5
_HISTORY = 100_000


def _kinds(session):
    """Each is a label, and the actions that are taken in turn."""
    seen = next(token for token in session.player.canvas.tokens if not token.owner)
    x, y = map(int, seen.at)
    ash_x, ash_y = scene.CREW["Ash"]
    return {
        "Move a guard": [{"do": "move_token", "token": seen.name, "to": [x, y + n]} for n in (1, 0)],
        "Change a sheet": [{"do": "edit_character", "who": "Ash", "aura": n} for n in (3, 4)],
        # To new cells, so that no sight is remembered from the last time round.
        "Move one who sees": [
            {"do": "move_token", "token": "Ash", "to": [ash_x - 2 + n % 5, ash_y - 2 + n // 5]}
            for n in range(_REPEATS)
        ],
    }


def _taken(window, step):
    def work():
        assert step()
        flush()

    time = timed(work)
    settle(window)
    idle(0.01)
    return time


def measure(path, reference):
    with windows(path) as window:
        session = window.session
        # The backup that follows opening is not what is measured here.
        idle(_BACKUP_S)
        ash = next(token.id for token in session.gm.canvas.tokens if token.name == "Ash")
        for label, actions in _kinds(session).items():
            session.select((ash,) if "sees" in label else ())
            decoded = cycle([session.table.codec.action(action) for action in actions])
            times = [_taken(window, lambda d=decoded: session.submit(next(d))) for _ in range(_REPEATS)]
            print(f"  {label:20}{against(middle(times), reference)}", flush=True)
        times = [_taken(window, session.undo) for _ in range(_REPEATS)]
        print(f"  {'Undo that':20}{against(middle(times), reference)}", flush=True)


def explore(path, reference):
    """A step at a time: into rooms that nobody has seen, and then back through them."""
    with windows(path) as window:
        session = window.session
        idle(_BACKUP_S)
        session.select((next(token.id for token in session.gm.canvas.tokens if token.name == "Ash"),))
        way = dungeon.way_on(_REPEATS + 1)
        for label, cells in (("Walk into the fog", way[1:]), ("Walk back", way[-2::-1])):
            moves = (
                session.table.codec.action({"do": "move_token", "token": "Ash", "to": to}) for to in cells
            )
            times = [_taken(window, lambda move=move: session.submit(move)) for move in moves]
            print(f"  {label:20}{against(middle(times), reference)}", flush=True)


def main(wanted):
    with application() as home:
        reference = floor()
        print(f"The floor: {reference.wall:.1f} ms. Medians of {_REPEATS} actions.")
        if "plain" in wanted:
            print("500 tokens (target: 5 ×)")
            measure(scene.campaign(home), reference)
        if "tokens" in wanted:
            print("5,000 tokens (target: 10 ×)")
            measure(scene.campaign(home, tokens=5_000), reference)
        if "history" in wanted:
            print(f"500 tokens and {_HISTORY:,} actions of history (target: 10 ×)")
            measure(lengthen(scene.campaign(home), _HISTORY), reference)
        if "drawn" in wanted:
            print("A drawn dungeon of 24 rooms, half explored (no target)")
            explore(dungeon.campaign(home), reference)


if __name__ == "__main__":
    main(sys.argv[1:] or ("plain", "tokens", "history", "drawn"))

import pytest

from tests.rules.conformance.games import as_action
from tests.rules.every_way import awaited, every_way, said, shares
from zidara_vtt.model.foresight import wager_ahead
from zidara_vtt.model.terms import Terms
from zidara_vtt.rules.avatar.odds import reckon

PUSH = {"do": "move", "who": "Ash", "move": "push"}
CALL_OUT = {"do": "move", "who": "Ash", "move": "call_out", "target": "Foe"}
STANCE = {"do": "stance", "who": "Ash"}


def band(draft):
    last = said(draft).rpartition(" = ")[2]
    return [words in last for words in ("A strong hit", "A weak hit", "A miss")]


def built(game, line, *, public=False):
    table = game.table
    return wager_ahead(table.state, table.system, game.scene, as_action(table, line)).odds(public=public)


@pytest.mark.parametrize("modifier", range(-5, 7))
def test_the_command_line_gives_what_every_face_comes_to(game, modifier):
    counted = every_way(game.table, PUSH | {"who": "Bex", "modifier": modifier}, band)
    assert tuple(reckon(Terms([f"modifier={modifier}"])).values()) == counted[::-1]


@pytest.mark.parametrize(
    "line",
    [
        PUSH,
        PUSH | {"leave_out": ["Map"], "helpers": ["Bex"]},
        PUSH | {"principle": "Force"},
        PUSH | {"move": "trick", "target": "Foe"},
        PUSH | {"move": "intimidate", "target": "Foe", "modifier": 3},
        PUSH | {"move": "deny", "principle": "Care"},
        PUSH | {"move": "resist"},
        CALL_OUT,
        STANCE,
    ],
)
def test_the_odds_count_everything_that_changes_the_roll(game, line):
    game.set("Ash", conditions=["Guilty"], balance=1)
    game.set("Foe", balance=2)
    game.do("add_bonus", who="Ash", name="Luck", against="Foe")
    game.do("add_bonus", who="Ash", name="Map", ongoing=True)
    game.do("add_status", who="Ash", status="Impaired")
    if line is STANCE:
        game.exchange("defend")
    counted = every_way(game.table, line, band, claim=lambda roll: shares(roll.wager.odds(public=False)))
    assert shares(built(game, line)) == counted


def test_the_notes_give_the_odds_with_help_and_without_the_penalty(game):
    game.do("add_status", who="Ash", status="Impaired")
    assert built(game, PUSH).notes == (
        "Passion +2 and Impaired −2: 58% to hit, and 17% strongly.",
        "Marking 1 fatigue in place of Impaired's penalty: 83% to hit, and 42% strongly.",
        "With all the help that can come after the dice (+1): 72% to hit, and 28% strongly.",
    )


@pytest.mark.parametrize("balance", [0, 2])
def test_a_principle_gives_the_players_odds_only_once_they_know_it(game, balance):
    game.set("Ash", balance=1)
    game.set("Foe", balance=balance)
    assert (built(game, CALL_OUT, public=True), awaited(game.table, CALL_OUT)[1]) == (None, "")
    game.set("Foe", known=True)
    assert awaited(game.table, CALL_OUT)[1] == built(game, CALL_OUT).headline


def test_being_engaged_with_someone_hidden_changes_only_the_gms_odds(game):
    game.do("add_bonus", who="Ash", name="Grudge", against="Goon")
    game.exchange("defend")
    game.set("Goon", hidden=True)
    gms, players = built(game, STANCE), built(game, STANCE, public=True)
    game.do("engage", who="Ash", targets=["Goon"])
    assert built(game, STANCE).chances != gms.chances
    assert built(game, STANCE, public=True) == players
    aimed = PUSH | {"move": "trick"}
    assert built(game, aimed | {"target": "Goon"}, public=True) == built(game, aimed, public=True)

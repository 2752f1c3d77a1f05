import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.timeline.nights import GAMES
from zidara_vtt import cli
from zidara_vtt.table import Table
from zidara_vtt.timeline.checkpoints import CHECKPOINTS, with_name
from zidara_vtt.views.showing import SHOWING, Showing

HOUR = 3600


@pytest.fixture
def shell(shell, monkeypatch):
    monkeypatch.setattr(cli, "games", lambda: GAMES)
    Path("c.zidara").unlink()
    shell.ok("new", "c.zidara")
    return shell


def roll(reason, **fields):
    return {"do": "roll_dice", "dice": "d6", "reason": reason, "faces": [4], **fields}


def recap(shell, *options, campaign="c.zidara"):
    shell.ok("export", campaign, "out.md", "--recap", *options)
    return Path("out.md").read_text("utf-8")


def pass_time(hours, campaign="c.zidara"):
    with closing(sqlite3.connect(campaign)) as file, file:
        file.execute("UPDATE changes SET made = made - ?", (hours * HOUR,))


def name_now(name):
    with closing(Table.open(Path("c.zidara"), GAMES)) as table:
        table.set_setting(CHECKPOINTS, with_name(table, table.history.head, name))


def test_campaigns_that_differ_only_in_secrets_give_the_players_the_same_bytes(shell):
    def night(campaign, secret):
        def play(*actions, secretly=()):
            shell.play(*(secretly if secret else ()), *actions, campaign=campaign)

        shell.ok("new", campaign)
        play(roll("Last week's rat"))
        pass_time(3, campaign)
        # Prep between two sittings must not join them.
        play({"do": "rename_scene", "name": f"Hall {secret}"}, secretly=[roll("Spy", secret=True)])
        pass_time(3, campaign)
        play(roll("Guard"), secretly=[{"do": "add_scene", "name": "Lair"}, roll("Dragon", scene="Lair")])
        play({"do": "add_scene", "name": f"Yard {secret}"}, {"do": "show_scene", "scene": f"Yard {secret}"})
        play(roll("Dog"), secretly=[{"do": "add_note", "name": "The butler did it"}])
        pass_time(30, campaign)
        play(secretly=[roll("Next week's ghost", secret=True)])
        return [
            recap(shell, "--view", "player", *since, campaign=campaign)
            for since in ((), ("--since", "start"))
        ]

    plain, secret = night("a.zidara", ""), night("b.zidara", "of the traitor")
    assert plain == secret
    sitting, whole = plain
    assert (
        sitting.index("## Scene 1")
        < sitting.index("Guard")
        < sitting.index("## Scene 2")
        < sitting.index("Dog")
    )
    assert "Last week" in whole
    assert "Last week" not in sitting
    for_gm = recap(shell, campaign="b.zidara")
    assert all(word in for_gm for word in ("Dragon", "## Yard of the traitor", "*(GM only)*"))


def test_it_tells_the_rounds_under_headings_and_leaves_out_what_was_undone(shell):
    shell.play({"do": "add_character", "name": "Bram"}, {"do": "start_round"}, roll("Guard"), roll("Mistake"))
    shell.ok("undo", "c.zidara")
    text = recap(shell)
    assert text.index("### Round 1") < text.index("Guard") < text.index("- **Aura:** Bram 5")
    assert "Mistake" not in text


def test_it_can_begin_at_a_checkpoint_even_one_on_another_branch(shell):
    shell.play(roll("Before"), roll("Shared"))
    shell.play(roll("Abandoned"))
    name_now("Fork")
    shell.ok("undo", "c.zidara")
    shell.play(roll("After"))
    name_now("The <end>")
    text = recap(shell, "--since", "fork")
    assert [name for name in ("Before", "Shared", "Abandoned", "After") if name in text] == ["After"]
    assert r"Checkpoint: The \<end\>" in text
    assert "Checkpoint" not in recap(shell, "--view", "player")
    assert "Nothing has happened yet." in recap(shell, "--since", "The <end>")


@pytest.mark.parametrize("view", ["gm", "player"])
def test_users_text_is_escaped(shell, view):
    shell.play(roll("<b>& ![x](y) *z*"))
    assert r"\<b\>\& !\[x\](y) \*z\*" in recap(shell, "--view", view)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("out.png", "--recap"), "Markdown"),
        (("out.md", "--since", "start"), "--recap"),
        (("out.md", "--recap", "--scene", "Scene 1"), "--scene"),
        (("out.md", "--recap", "--since", "Dawn"), 'no checkpoint called "Dawn"'),
    ],
)
def test_a_recap_that_makes_no_sense_is_refused(shell, options, cause):
    assert cause in shell.fails("export", "c.zidara", *options)


def test_the_players_exports_name_the_scene_only_while_their_screen_does(shell, qapp):
    def exported(out):
        shell.ok("export", "c.zidara", out, "--view", "player", "--cell", "10")
        data = Path(out).read_bytes()
        return b"Ambush" in data or "Ambush".encode("utf-16-be") in data

    shell.play({"do": "rename_scene", "name": "Ambush"})
    assert [exported("out.md"), exported("out.pdf")] == [False, False]
    with closing(Table.open(Path("c.zidara"), GAMES)) as table:
        table.set_setting(SHOWING, Showing(title="Ambush"))
    assert [exported("out.md"), exported("out.pdf")] == [True, True]


def test_the_gms_last_sitting_begins_with_play_and_keeps_the_secrets_made_during_it(shell):
    def note(name):
        return {"do": "add_note", "name": name}

    shell.play(note("Prepared"), roll("First"), note("Improvised"), roll("Second"))
    assert "Prepared" in recap(shell, "--since", "start")
    assert "Improvised" in recap(shell) and "Prepared" not in recap(shell)

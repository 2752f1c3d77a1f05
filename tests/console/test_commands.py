from pathlib import Path

import pytest
import pyvips

from tests.formats.samples import png, uvtt
from tests.plain_game import PlainGame
from tests.storage.campaign import reopened, tamper
from zidara_vtt import __version__, cli
from zidara_vtt.folders import folder
from zidara_vtt.model.actions.tokens import AddToken

RAT = {"do": "add_token", "name": "Rat", "at": [3, 4]}
MOVE = {"do": "move_token", "token": "Rat", "to": [5, 4]}


def scenes(shell, **options):
    return [(scene["name"], scene["on_show"]) for scene in shell.info(**options)["scenes"]]


def places(shell):
    return [token["at"] for token in shell.info()["scenes"][0]["tokens"]]


@pytest.fixture
def maps(shell):
    Path("inn.dd2vtt").write_bytes(uvtt())
    Path("cave.png").write_bytes(png())
    return "inn.dd2vtt", "cave.png"


def test_new_makes_one_empty_scene_on_show(shell):
    assert scenes(shell) == [("Scene 1", True)]


def test_import_adds_scenes_last_as_one_step_of_undo(shell, maps):
    assert shell.ok("import", "c.zidara", *maps).startswith(
        "inn.dd2vtt: 4 × 3 cells, with 1 wall.\ncave.png: "
    )
    assert scenes(shell) == [("Scene 1", True), ("inn", False), ("cave", False)]
    shell.ok("undo", "c.zidara")
    assert scenes(shell) == [("Scene 1", True)]


def test_import_makes_a_campaign_of_only_the_imports(shell, maps):
    shell.ok("import", "new.zidara", *maps)
    assert scenes(shell, campaign="new.zidara") == [("inn", True), ("cave", False)]
    assert (
        shell.ok("check", "new.zidara") == "new.zidara is sound: 2 scenes, 4 records, 1 picture, 0 changes.\n"
    )


@pytest.mark.parametrize("campaign", ["c.zidara", "new.zidara"])
def test_if_one_file_fails_none_is_imported(shell, maps, campaign):
    Path("torn.png").write_bytes(png()[:-40])
    assert "torn.png is damaged" in shell.fails("import", campaign, *maps, "torn.png")


def test_play_prints_one_line_for_each_action(shell):
    gamble = {"do": "gamble", "faces": [5, 3, 2], "choose": {"again": "yes"}}
    assert shell.play(RAT, gamble) == ["Added Rat.", "5 against 3. Then 2."]


def test_play_refuses_an_ambiguous_name(shell):
    shell.play(RAT, RAT)
    Path("move.jsonl").write_text('\n{"do": "move_token", "token": "Rat", "to": [5, 4]}')
    assert 'move.jsonl, line 2: "Rat" is ambiguous' in shell.fails("play", "c.zidara", "move.jsonl")


def test_undo_and_redo_go_by_steps_all_or_none(shell):
    shell.play(RAT, MOVE)
    assert "c.zidara: Only 2 can be undone, not 3." in shell.fails("undo", "c.zidara", "--steps", "3")
    assert shell.ok("undo", "--steps", "2", "c.zidara") == "Undid: Moved Rat.\nUndid: Added Rat.\n"
    assert places(shell) == []
    assert "c.zidara: Only 2 can be redone, not 3." in shell.fails("redo", "c.zidara", "--steps", "3")
    assert shell.ok("redo", "c.zidara") == "Redid: Added Rat.\n"
    assert places(shell) == [[3, 4]]


def test_export_draws_the_view_and_the_size_asked_for(shell, qapp):
    def exported(*options):
        shell.ok("export", "c.zidara", "out.png", "--cell", "10", *options)
        image = pyvips.Image.new_from_buffer(Path("out.png").read_bytes(), "")
        return image.width, image.height, bytes(image.write_to_memory())

    gm, players = exported(), exported("--view", "player")
    assert gm[:2] == (300, 200)
    shell.play({**RAT, "hidden": True}, {"do": "add_scene", "name": "Cell", "size": [2, 3]})
    assert exported() != gm
    assert exported("--view", "player") == players
    assert exported("--scene", "cell")[:2] == (20, 30)


def test_looking_never_writes(shell, maps, qapp):
    shell.ok("import", "c.zidara", *maps)
    before = Path("c.zidara").read_bytes(), Path("c.zidara").stat().st_mtime_ns
    for command, *options in (["info"], ["info", "--view", "player"], ["check"], ["export", "out.jpg"]):
        shell.ok(command, "c.zidara", *options)
    assert (Path("c.zidara").read_bytes(), Path("c.zidara").stat().st_mtime_ns) == before


def test_check_decodes_pictures(shell):
    with reopened(Path("c.zidara")) as table:
        table.play(AddToken(name="Rat", at=(1, 1), portrait=table.stage_picture(png()[:-40])))
    assert "A picture in c.zidara is damaged" in shell.fails("check", "c.zidara")


def test_check_knows_the_size_of_a_picture(shell, maps):
    shell.ok("import", "new.zidara", "cave.png")
    tamper("new.zidara", "UPDATE records SET body = replace(body, '[80,60]', '[60,80]')")
    assert 'the picture of "cave" is not of the size recorded' in shell.fails("check", "new.zidara")


def test_check_builds_the_players_view(shell, monkeypatch):
    monkeypatch.setattr(PlainGame, "player_view", lambda *_: {}["threat"])
    assert 'the scene "Scene 1" can\'t be shown' in shell.fails("check", "c.zidara")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("new c.zidara", "c.zidara already exists"),
        ("new nowhere/n.zidara", "the folder nowhere does not exist"),
        ("new n.zidara --system dune", 'doesn\'t run the game "dune". It runs plain.'),
        ("new n.zidara --example library-vaults", 'no example called "library-vaults"'),
        (f"new {'n' * 300}.zidara", "nnn.zidara"),
        ("new", "arguments are required: CAMPAIGN"),
        ("inof c.zidara", 'Did you mean "info"?'),
        ("--colour", "Unrecognized arguments: --colour"),
        ("info c.zidara --js", "Unrecognized arguments: --js"),
        ("odds chess dice=d8", 'run the game "chess"'),
        ("gone.zidara --screenshot shots", "gone.zidara does not exist"),
        ("info gone.zidara", "gone.zidara does not exist"),
        ("info .", ". is a folder"),
        ("info c.zidara --view dm", "invalid choice"),
        ("info c.zidara --scene Attic", 'c.zidara: There is no scene called "Attic"'),
        ("import c.zidara c.zidara", "not a format that this version reads"),
        ("import cave.png inn.dd2vtt", "cave.png is not a Zidara VTT campaign"),
        ("play c.zidara gone.jsonl", "gone.jsonl does not exist"),
        ("play c.zidara cave.png", "cave.png, line 1"),
        ("undo c.zidara", "c.zidara: There is nothing to undo"),
        ("redo c.zidara", "c.zidara: There is nothing to redo"),
        ("undo c.zidara --steps 0", "not a whole number of at least 1"),
        ("export c.zidara out.bmp", "out.bmp is not a kind of file that this version exports"),
        ("export c.zidara nowhere/out.png", "out.png"),
        ("export c.zidara out.png --cell 1000000", "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_is_brief_and_names_the_cause(shell, maps, qapp, command, message):
    assert message in shell.fails(*command.split())


def test_an_unexpected_error_is_logged_and_not_printed(shell, monkeypatch, capsys):
    monkeypatch.setattr(PlainGame, "describe", lambda *_, **__: 1 / 0)
    assert cli.main(["info", "c.zidara"]) == 1
    cause, where = capsys.readouterr().err.splitlines()
    assert "c.zidara (ZeroDivisionError" in cause
    (log,) = folder("logs").iterdir()
    assert where.endswith(str(log))
    assert "Traceback" in log.read_text()


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"zidara-vtt {__version__}\n"

import json
from pathlib import Path

import pytest

from tests.plain_game import PlainGame
from zidara_vtt import cli


class Shell:
    """Runs commands in this process, with the game that has no rules."""

    def __init__(self, capsys):
        self._capsys = capsys

    def ok(self, *arguments):
        code, printed = cli.main(arguments), self._capsys.readouterr()
        assert (code, printed.err) == (0, "")
        return printed.out

    def fails(self, *arguments):
        """The error, which must be brief, and must have left every file as it was."""
        before = self._files()
        code, printed = cli.main(arguments), self._capsys.readouterr()
        assert code != 0
        assert len(printed.err.splitlines()) in (1, 2)
        assert "unexpected" not in printed.err
        assert self._files() == before
        return printed.err

    def play(self, *actions, campaign="c.zidara"):
        Path("list.jsonl").write_text("\n".join(map(json.dumps, actions)))
        return self.ok("play", campaign, "list.jsonl").splitlines()

    def info(self, *options, campaign="c.zidara"):
        return json.loads(self.ok("info", campaign, "--json", *options))

    def _files(self):
        return {file: file.read_bytes() for file in Path().iterdir() if file.is_file()}


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    """In a folder that holds the new campaign c.zidara."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "games", lambda: {"plain": PlainGame()})
    shell = Shell(capsys)
    shell.ok("new", "c.zidara")
    return shell

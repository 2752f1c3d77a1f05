"""Every game's line for a foe takes the same ways of hiding it, and of counting."""

import pytest
from PySide6.QtCore import QPoint

from tests.timeline.nights import EXAMPLES, GAMES
from zidara_vtt.campaigns import create_example
from zidara_vtt.model.records import Figure
from zidara_vtt.ui.desk.line import QuickLine
from zidara_vtt.ui.games.avatar.sheets.quick import quick_npc
from zidara_vtt.ui.games.dune.editors.quick import quick_character
from zidara_vtt.ui.games.limitless.quick import quick_foe
from zidara_vtt.ui.games.zidara.editors.quick import quick_threat

LINES = {
    "avatar": (quick_npc, ", major"),
    "dune": (lambda *where: quick_character(*where, "npc"), ", notable, battle 8"),
    "limitless": (quick_foe, ", claws 3"),
    "zidara": (quick_threat, ": Claws"),
}


@pytest.mark.parametrize("game", LINES)
def test_a_foe_typed_as_hidden_changes_nothing_for_the_players(game, tmp_path, open_window):
    create_example(path := tmp_path / "night.zidara", GAMES[game], EXAMPLES[game])
    window, (ask, rest) = open_window(path), LINES[game]
    session = window.session
    before = session.table.player_view()

    def enter(text):
        ask(session, window, QPoint())
        line = [each for each in window.findChildren(QuickLine) if each.isVisible()][-1]
        line.field.setText(text)
        line.button.click()
        line.close()
        everything = session.table.state.everything_in(session.scene)
        return [who.name for who in everything if isinstance(who, Figure) and "Ghoul" in who.name]

    assert enter(f"Ghoul, hiden{rest}") == []
    for text in (f"?Ghoul{rest}", f"Ghoul, hidden{rest}"):
        assert enter(text) == ["Ghoul"]
        assert session.table.player_view() == before
        session.table.undo()
    names = enter(f"2 Ghouls{rest}, secret")
    assert len(names) == 2 and not any("Ghouls" in name for name in names)
    assert session.table.player_view() == before

"""Edits that continue one another are one step of undo."""

from tests.storage.campaign import reopened
from zidara_vtt.model.actions.notes import AddNote, EditNote
from zidara_vtt.model.actions.scenes import RenameScene
from zidara_vtt.model.scene import Note
from zidara_vtt.storage.check import verify


def write(table, text, continues=0):
    table.edit(EditNote(note="Plot", text=text), continues)
    return table.history.head


def text(table):
    return table.state.all(Note)[0].text


def test_a_continued_edit_is_stored_at_once_and_undone_with_the_first(plain_table):
    plain_table.play(AddNote(name="Plot", text="start"))
    write(plain_table, "abc", write(plain_table, "ab", write(plain_table, "a")))
    with reopened(plain_table.path) as table:
        assert text(table) == "abc"
        verify(table.store, table.history)
    plain_table.undo()
    assert text(plain_table) == "start"
    plain_table.redo()
    assert text(plain_table) == "abc"


def test_an_edit_never_joins_a_step_that_another_follows_even_an_undone_one(plain_table):
    plain_table.play(AddNote(name="Plot"))
    first = write(plain_table, "a")
    plain_table.play(RenameScene(name="Cellar"))
    assert write(plain_table, "ab", first) != first
    plain_table.undo(2)
    assert write(plain_table, "ac", first) != first
    verify(plain_table.store, plain_table.history)

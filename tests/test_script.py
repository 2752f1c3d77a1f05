import pytest
import pyvips

from tests.formats.samples import png
from tests.storage.campaign import everything
from zidara_vtt.errors import UserError
from zidara_vtt.formats.picture import portrait_from
from zidara_vtt.model.notes import picture_of
from zidara_vtt.model.records import CAMPAIGN_WIDE
from zidara_vtt.model.scene import Note, Token
from zidara_vtt.script import play_file, play_line

RAT = '{"do": "add_token", "name": "Rät", "at": [3, 4]}'
MOVE = '{"do": "move_token", "token": "Rät", "to": [5, 4]}'


def play(table, folder, data):
    (folder / "list.jsonl").write_bytes(data)
    return [change.label for change in play_file(table, folder / "list.jsonl")]


def tokens(table):
    return table.state.all(Token, table.state.campaign.showing)


@pytest.mark.parametrize("again", ['"yes"', '["yes"]'])
def test_a_line_holds_its_own_faces_and_choices(plain_table, tmp_path, again):
    line = f'{{"do": "gamble", "faces": [5, 3, 2], "choose": {{"again": {again}}}}}'
    change = play_line(plain_table, line, tmp_path)
    assert [event.gm.text for event in change.events] == ["5 against 3.", "Then 2."]


def test_without_answers_it_rolls_and_takes_the_likeliest_choice(plain_table, tmp_path):
    assert len(play_line(plain_table, '{"do": "gamble"}', tmp_path).faces) == 2


def test_a_portrait_is_looked_for_beside_the_list(plain_table, tmp_path):
    (tmp_path / "rat.png").write_bytes(png())
    play(plain_table, tmp_path, RAT.replace("}", ', "portrait_file": "rat.png"}').encode())
    assert plain_table.store.picture(tokens(plain_table)[0].portrait) == portrait_from(png(), "rat.png")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"do": "gamble", "faces": [true, 3]}', "whole numbers"),
        ('{"do": "gamble", "faces": [2.5, 3]}', "whole numbers"),
        ('{"do": "gamble", "faces": ["2", 3]}', "whole numbers"),
        ('{"do": "gamble", "faces": 5}', "whole numbers"),
        ('{"do": "gamble", "faces": []}', "Too few faces"),
        ('{"do": "gamble", "faces": [0, 3]}', "A d6 can't show 0"),
        ('{"do": "gamble", "choose": {"again": true}}', "an answer in quotes"),
        ('{"do": "gamble", "choose": ["yes"]}', "an answer in quotes"),
        ('{"do": "gamble", "faces": [1, 1], "faces": [2, 2]}', 'gives "faces" twice'),
        (RAT.replace("3", "NaN"), "holds NaN"),
        (RAT.replace("3", "-Infinity"), "holds -Infinity"),
        (RAT.replace("3", "1e999"), "holds 1e999"),
        (RAT.replace("3", "9" * 400), "at"),
        (RAT.replace("3", "9" * 5000), "too many digits"),
        (RAT.replace("ä", "\\ud800"), "not UTF-8"),
        (RAT.replace("}", ', "faces": [1]}'), "Too many faces"),
        (RAT.replace("}", ', "portrait_file": "gone.png"}'), "gone.png does not exist"),
        (RAT.replace("}", ', "portrait_file": 7}'), "the path of a picture"),
        (RAT[:-1], "not valid JSON at column 48"),
        (RAT + RAT, "extra data"),
        (f"[{RAT}]", "one to a line"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_could_be_misread_is_refused(plain_table, tmp_path, line, reason):
    before = everything(plain_table)
    with pytest.raises(UserError, match=reason):
        play_line(plain_table, line, tmp_path)
    assert everything(plain_table) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_list_reads_the_same_however_it_was_saved(plain_table, tmp_path, encoding, ending):
    text = ending.join(["", RAT, "  ", f"\t{MOVE} "])
    assert play(plain_table, tmp_path, text.encode(encoding)) == ["Added Rät.", "Moved Rät."]


def test_a_refusal_names_its_line_and_keeps_those_before(plain_table, tmp_path):
    data = f"{RAT}\n\n".encode() + MOVE.encode("cp1252") + f"\n{MOVE}".encode()
    with pytest.raises(UserError, match=r"list\.jsonl, line 3: It is not UTF-8"):
        play(plain_table, tmp_path, data)
    assert [token.at for token in tokens(plain_table)] == [(3, 4)]


@pytest.mark.parametrize(("width", "kept"), [(300, (300, 100)), (7680, (3840, 50))])
def test_a_handout_comes_from_a_file_uncropped_and_no_larger_than_a_screen(
    plain_table, tmp_path, width, kept
):
    pyvips.Image.black(width, 100).pngsave(tmp_path / "letter.png")
    play_line(plain_table, '{"do": "add_note", "name": "Letter", "picture_file": "letter.png"}', tmp_path)
    (note,) = plain_table.state.all(Note, CAMPAIGN_WIDE)
    image = pyvips.Image.new_from_buffer(plain_table.picture(picture_of(plain_table.state, note)), "")
    assert (image.width, image.height) == kept

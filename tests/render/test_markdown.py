import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.render.scenes import quarters
from zidara_vtt.render.markdown import document
from zidara_vtt.views.pages import escaped

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("text", ["<b>& co</b>", '<img src="a.png">', "<!-- aside -->", "<div>"])
def test_raw_html_shows_as_typed(text):
    assert document(text, 14).toPlainText() == text


def test_an_image_becomes_its_words_and_its_file_is_not_shown(tmp_path):
    (tmp_path / "a.png").write_bytes(quarters(40, 40))
    text = document(f"See ![the seal]({tmp_path / 'a.png'}) here.", 14)
    assert text.toPlainText() == "See [the seal] here."
    assert "<img" not in text.toHtml()


def test_an_opening_rule_hides_nothing():
    assert "clue: here" in document("---\nclue: here\n---\nmore", 14).toPlainText()


@given(st.text("ab1. )-+=#*_`[]()<>&!|~\\;:", min_size=1))
@example("1. First")
@example("- &amp; <b>")
def test_escaped_text_reads_as_it_was_typed(text):
    assert document(escaped(text), 14).toPlainText() == " ".join(text.split())


def test_a_notes_lines_end_where_they_were_typed_but_the_manuals_run_on():
    assert document("Low tide.\nFive silver.", 14).toPlainText() == "Low tide.\nFive silver."
    assert document("Low tide.\nFive silver.", 14, pictures=True).toPlainText() == "Low tide. Five silver."

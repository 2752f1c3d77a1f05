from PySide6.QtWidgets import QApplication

from tests.ui.gm.gestures import answer_dialog, click, press


def test_the_popup_says_what_will_be_printed_and_writes_it(plain_window, tmp_path, qtbot):
    press("Ctrl+P")
    popup = QApplication.activePopupWidget()
    click(popup.choices["A4"])
    assert popup.summary.text().startswith("9 sheets") and "Nothing hidden" in popup.summary.text()
    click(popup.choices["The GM"])
    click(popup.choices["One page"])
    assert "all that is hidden" in popup.summary.text()
    click(popup.choices["Letter"])
    press("Return")
    answer_dialog(plain_window, out := tmp_path / "map.pdf")
    qtbot.waitUntil(out.exists)
    assert out.read_bytes().count(b"/Type /Page\n") == 1 and b"[0 0 792" in out.read_bytes()


def test_a_map_that_is_all_fog_is_printed_with_the_fog_lifted(plain_window, tmp_path, qtbot):
    plain_window.session.submit(plain_window.session.table.codec.action({"do": "cover_all"}))
    press("Ctrl+P")
    popup = QApplication.activePopupWidget()
    click(popup.choices["A4"])
    assert popup.choices["Lifted"].isChecked() and "every room" in popup.summary.text()
    press("Return")
    answer_dialog(plain_window, out := tmp_path / "map.pdf")
    qtbot.waitUntil(out.exists)
    assert out.read_bytes().count(b"/Type /Page\n") == 10

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct
from PySide6.QtCore import QPersistentModelIndex, QSortFilterProxyModel, Qt
from PySide6.QtTest import QAbstractItemModelTester

from zidara_vtt.ui.widgets.records import RECORD_ROLE, Opaque, RecordListModel


class Card(Struct, frozen=True):
    id: int
    name: str = "Card"
    dice: tuple[int, ...] = (6, 8)


hands = st.lists(st.builds(Card, st.integers(0, 9), st.sampled_from("ab")), unique_by=lambda card: card.id)


@given(st.lists(hands, max_size=5))
def test_rows_follow_their_records_through_any_change(steps):
    model = RecordListModel(lambda card: card.name)
    tester = QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Fatal)
    resets = []
    model.modelReset.connect(lambda: resets.append(tester))
    for cards in steps:
        held = {card.id: QPersistentModelIndex(model.index_of(card.id)) for card in model.records()}
        model.set_records(cards)
        rows = {card.id: row for row, card in enumerate(cards)}
        assert list(model.records()) == cards
        assert {key: index.row() for key, index in held.items()} == {key: rows.get(key, -1) for key in held}
    assert not resets


def test_only_a_record_that_differs_is_signalled():
    model = RecordListModel(lambda card: card.name)
    model.set_records([Card(1), Card(2)])
    changed = []
    model.dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    model.set_records([Card(1), Card(2, "New")])
    assert changed == [(1, 1)]
    assert model.index(1).data(Qt.ItemDataRole.AccessibleTextRole) == "New"


def test_records_and_edits_pass_through_qt_unchanged():
    edits = []
    model = RecordListModel(lambda card: card.name, lambda card, value: not edits.append((card, value)))
    model.set_records([Card(1)])
    proxy = QSortFilterProxyModel()
    proxy.setSourceModel(model)
    assert proxy.index(0, 0).data(RECORD_ROLE) is model.record(0)
    assert proxy.setData(proxy.index(0, 0), Opaque((1, 2)))
    assert edits == [(Card(1), (1, 2))]


def test_two_records_with_one_id_are_a_bug():
    with pytest.raises(ValueError, match="same id"):
        RecordListModel(str).set_records([Card(1), Card(1)])

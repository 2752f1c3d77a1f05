"""A Qt list model over frozen view records, reconciled by id so that views keep their place and editors."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

RECORD_ROLE = int(Qt.ItemDataRole.UserRole) + 1
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.AccessibleTextRole)


class Identified(Protocol):
    @property
    def id(self) -> Any: ...


R = TypeVar("R", bound=Identified)


@dataclass(frozen=True)
class Opaque:
    """Carries a value through `setData` as it is. A bare tuple would come out of QVariant as a list."""

    value: Any


class RecordListModel(QAbstractListModel, Generic[R]):
    """`RECORD_ROLE` gives the record itself. Records are structs or dataclasses, which Qt leaves alone.

    `setData` changes nothing here: it calls `on_edit`, and the new records come back through `set_records`.
    """

    def __init__(
        self,
        text: Callable[[R], str],
        on_edit: Callable[[R, Any], bool] | None = None,
        parent: QObject | None = None,
    ) -> None:
        super().__init__(parent)
        self._text = text
        self._on_edit = on_edit
        self._records: list[R] = []

    def record(self, row: int) -> R:
        return self._records[row]

    def records(self) -> tuple[R, ...]:
        return tuple(self._records)

    def index_of(self, record_id: object) -> QModelIndex:
        """Invalid if no record has this id."""
        rows = (row for row, record in enumerate(self._records) if record.id == record_id)
        return self.index(next(rows, -1))

    def set_records(self, records: Iterable[R]) -> None:
        wanted = list(records)
        ids = {record.id for record in wanted}
        if len(ids) != len(wanted):
            raise ValueError("Two records have the same id.")
        self._remove_all_but(ids)
        present = {record.id for record in self._records}
        row = 0
        while row < len(wanted):
            end = next((n for n in range(row, len(wanted)) if wanted[n].id in present), len(wanted))
            if end > row:
                self.beginInsertRows(_ROOT, row, end - 1)
                self._records[row:row] = wanted[row:end]
                self.endInsertRows()
                row = end
            else:
                self._put(row, wanted[row])
                row += 1

    def _remove_all_but(self, ids: set[Any]) -> None:
        last = len(self._records) - 1
        while last >= 0:
            kept = next((row for row in range(last, -1, -1) if self._records[row].id in ids), -1)
            if kept < last:
                self.beginRemoveRows(_ROOT, kept + 1, last)
                del self._records[kept + 1 : last + 1]
                self.endRemoveRows()
            last = kept - 1

    def _put(self, row: int, record: R) -> None:
        found = next(n for n in range(row, len(self._records)) if self._records[n].id == record.id)
        if found != row:
            self.beginMoveRows(_ROOT, found, found, _ROOT, row)
            self._records.insert(row, self._records.pop(found))
            self.endMoveRows()
        if self._records[row] != record:
            self._records[row] = record
            self.dataChanged.emit(self.index(row), self.index(row))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._records)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        record = self._records[index.row()]
        if role == RECORD_ROLE:
            return record
        return self._text(record) if role in _TEXT_ROLES else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.isValid() and self._on_edit else flags

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid() or self._on_edit is None or role != Qt.ItemDataRole.EditRole:
            return False
        return self._on_edit(self._records[index.row()], value.value if isinstance(value, Opaque) else value)

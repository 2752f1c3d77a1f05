"""The page of a table's own rules, redrawn only when they change."""

from collections.abc import Callable
from typing import Generic, TypeVar

from zidara_vtt.ui.desk.form import Form, Page, Panel
from zidara_vtt.ui.session import Session

T = TypeVar("T")


class RulesPage(Page, Generic[T]):
    def __init__(self, session: Session, rules: Callable[[], T], panels: Callable[[Form, T], list[Panel]]):
        super().__init__(session, "The table's rules")
        self._form, self._rules, self._panels = Form(session, self), rules, panels
        self._shown: T | None = None
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (rules := self._rules()) != self._shown:
            self._shown = rules
            self.cards.show_records(self._panels(self._form, rules))

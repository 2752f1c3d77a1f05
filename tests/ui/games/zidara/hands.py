"""A GM at the real window, with Zi'Dara's cards and gestures."""

from tests.ui.hands import WindowHands
from tests.ui.widgets.gestures import point_of
from zidara_vtt.rules.zidara.library.entries import Kept
from zidara_vtt.rules.zidara.records.crew import Character
from zidara_vtt.rules.zidara.records.round import Telegraph
from zidara_vtt.rules.zidara.records.threats import Clock, Stake, Threat


class Hands(WindowHands):
    unseen_nouns = (Kept.noun,)

    def card(self, name, part="name"):
        record, dock = self.record(name), self.window.desk.round
        views = {
            Character: self.window.desk.footer.cards,
            Telegraph: dock.telegraphs,
            Threat: dock.threats,
            Stake: dock.stakes,
            Clock: dock.stakes,
        }
        view = views.get(type(record), dock.ground)
        point = point_of(view, record.id, part)
        self._settle()
        return self._in_window(view.viewport(), point)

    def place(self, name, key="name"):
        return self.part(self.window.desk.site.places, self.record(name).id, key)

    def telegraph(self, source, target, text):
        tokens = {token.name for token in self.window.session.gm.canvas.tokens}
        self.drag(self.token(source), self.token(target) if target in tokens else self.card(target))
        self.type(text)
        self.enter()

"""A GM at the real window, with Avatar Legends' cards and gestures."""

from PySide6.QtWidgets import QPushButton

from tests.ui.hands import WindowHands
from zidara_vtt.rules.avatar.records import Character


class Hands(WindowHands):
    def __init__(self, window):
        super().__init__(window)
        self.desk, self.session, self.refusals = window.desk, window.session, []
        self.session.refused.connect(lambda reason, _: self.refusals.append(reason))

    def card(self, name, key="name"):
        who = self.record(name)
        cards = self.desk.footer.cards if isinstance(who, Character) else self.desk.exchange.npcs
        return self.part(cards, who.id, key)

    def step(self, panel, key):
        self.click(self.part(self.desk.exchange.steps, panel, key))

    def sheet(self, panel, key):
        self.click(self.part(self.desk.sheets.cards, panel, key))

    def line(self, text):
        self.type(text)
        self.enter()

    def approach(self, name, approach):
        who = self.record(name)
        self.step(f"step_{1 + isinstance(who, Character)}", f"{approach}:{who.id}")

    def answer(self, **answers):
        """Enter takes the likeliest answer to any other question."""
        while prompt := self.session.prompt:
            self.choose(answers.pop(prompt.topic, prompt.options[0].value))
        assert not answers

    def roll(self, faces, **answers):
        self.enter()
        self.faces(faces)
        self.answer(**answers)

    def use(self, technique, target=None, **answers):
        self.chip(f"technique:{technique}")
        if target:
            self.click(self.token(target))
        self.enter()
        self.answer(**answers)

    def offered(self):
        names = (widget.objectName() for widget in self.tray.page.findChildren(QPushButton))
        return [name.removeprefix("technique:") for name in names if name.startswith("technique:")]

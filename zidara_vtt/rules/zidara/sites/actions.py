"""Building and exploring a site."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import pick_box, tidy
from zidara_vtt.model.actions.scenes import new_scene
from zidara_vtt.model.boxes import SHEET, box_of, boxes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Ref, Text
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.scene import Grid, Scene
from zidara_vtt.model.sheets import edit_told
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.dice import Challenge, DieName, sides
from zidara_vtt.rules.zidara.odds.wagers import Stocking
from zidara_vtt.rules.zidara.play import rounds
from zidara_vtt.rules.zidara.play.table import crew, current, pick_character, set_round
from zidara_vtt.rules.zidara.records.threats import Clock
from zidara_vtt.rules.zidara.sites import finding, going
from zidara_vtt.rules.zidara.sites.site import alarm_of, is_empty, set_site, site_of
from zidara_vtt.rules.zidara.sites.stocking import ENTRIES, Stocker, words


def _new_site(draft: Draft, name: str, challenge: int) -> Scene:
    scene = draft.update(new_scene(draft, name), size=SHEET, grid=Grid(drawn=False))
    set_round(draft, challenge=challenge)
    set_site(draft)
    return scene


class AddSite(Action, frozen=True, kw_only=True, tag="add_site"):
    """Add a scene that is a site, with its alarm and no places yet. Add those with `add_box`."""

    name: Name
    challenge: Challenge = 4
    alarm: Name = "The alarm"
    alarm_die: DieName = "d8"
    alarm_sentence: Text = ""

    def apply(self, draft: Draft) -> None:
        scene, die = _new_site(draft, self.name, self.challenge), sides(self.alarm_die)
        draft.add(Clock, name=self.alarm, kind="alarm", die=die, start=die, sentence=self.alarm_sentence)
        draft.note(f"Added the site {scene.name}.")


class GenerateSite(Action, frozen=True, kw_only=True, tag="generate_site"):
    """Add a whole site to edit, as a new scene: `places`, lines, contents from the d8, a stake, an alarm, a
    secret and a way out. A fork adds a dead end to the places. The same `seed` gives the same site."""

    name: Name | None = None
    places: Annotated[int, Meta(ge=1, le=30)] = 5
    challenge: Challenge = 4
    seed: int | None = None

    def apply(self, draft: Draft) -> None:
        random = Random(self.seed)
        theme = random.choice(words().themes)
        made_up = random.choice(theme.names)
        draft.note(f"Generated the site {_new_site(draft, self.name or made_up, self.challenge).name}.")
        Stocker(draft, random).generate(theme, self.places)


class EditSite(Action, frozen=True, kw_only=True, tag="edit_site"):
    """Set a site's `secret`, its `way_out`, what is `waiting` there once the alarm has run out, its
    `entrance`, or how many `visits` it has had. Its Challenge is set with `edit_scene`."""

    secret: Text | None = None
    secret_known: bool | None = None
    way_out: Text | None = None
    waiting: Text | None = None
    entrance: Ref | None = None
    visits: Count | None = None

    def apply(self, draft: Draft) -> None:
        before = site_of(draft, draft.scene)
        fields = self.given("secret", "secret_known", "way_out", "waiting", "visits")
        if self.entrance is not None:
            fields["entrance"] = pick_box(draft, self.entrance).id
        site = set_site(draft, **fields)
        if site.secret and site.secret_known and not before.secret_known:
            finding.tell_secret(draft)
        else:
            draft.note(edit_told("The site", self, wording.SITE))


class StockPlace(Action, frozen=True, kw_only=True, tag="stock_place"):
    """Roll the d8 for what is in a `place`, or in every empty one, and put it there."""

    place: Ref | None = None

    def apply(self, draft: Draft) -> Steps[None]:
        empty = [box for box in boxes(draft, draft.scene) if is_empty(draft, box)]
        places = empty if self.place is None else [pick_box(draft, self.place)]
        if not places:
            raise Refusal("There is no empty place to roll for.")
        hands = [Dice(place.name, (len(ENTRIES),), "foe") for place in places]
        rolled = yield from draft.roll(veil("What's in this place?"), hands, Stocking(ENTRIES, len(places)))
        count = len(boxes(draft, draft.scene))
        for place, (face,) in zip(places, rolled, strict=True):
            Stocker(draft, Random(f"{draft.next_id} {place.name}")).stock(place, face)
        if self.place is None and len(boxes(draft, draft.scene)) > count:
            tidy(draft, site_of(draft, draft.scene).entrance)


class Go(Action, frozen=True, kw_only=True, tag="go"):
    """The crew, or those in `who`, go `to` a place along the lines, and it appears on the shared screen.
    Going in starts the scene, if it hasn't started."""

    to: Ref
    who: tuple[Ref, ...] = ()

    def apply(self, draft: Draft) -> Steps[None]:
        to = pick_box(draft, self.to)
        named = {who.id: who for who in (pick_character(draft, ref) for ref in self.who)}
        party = [who for who in named.values() or crew(draft) if box_of(draft, draft.scene, who.id) != to]
        if not party:
            raise Refusal(
                f"They are already in {to.name}." if crew(draft) else "There is no crew to go there."
            )
        for who in party:
            draft.require(who.present, f"{who.name} is not in the scene.")
        if not current(draft).started:
            draft.tell("The scene starts.", "turn")
            rounds.start_scene(draft)
        yield from going.go(draft, party, to)


class StirAlarm(Action, frozen=True, kw_only=True, tag="stir_alarm"):
    """Step the alarm, or else the scene clock, down, for wasted time or for noise."""

    cause: Literal["time", "noise"] = "time"

    def apply(self, draft: Draft) -> None:
        alarm = alarm_of(draft, draft.scene)
        if alarm is None or not alarm.die:
            raise Refusal(
                f"{alarm.name} has already run out." if alarm else "This scene has no alarm or scene clock."
            )
        draft.tell("Time is wasted." if self.cause == "time" else "That was loud.", "bad")
        going.raise_alarm(draft)


ACTIONS = (AddSite, GenerateSite, EditSite, StockPlace, Go, StirAlarm)

"""Building and exploring a site."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from zidara_vtt.errors import Refusal
from zidara_vtt.model.actions.base import Action
from zidara_vtt.model.actions.boxes import pick_box, tidy
from zidara_vtt.model.actions.scenes import new_scene
from zidara_vtt.model.boxes import SHEET, box_of, boxes
from zidara_vtt.model.draft import Draft
from zidara_vtt.model.fields import Count, Name, Ref, Text
from zidara_vtt.model.naming import pick, unused
from zidara_vtt.model.prompts import Dice, Steps
from zidara_vtt.model.scene import Grid, Scene
from zidara_vtt.model.sheets import edit_told
from zidara_vtt.model.veil import veil
from zidara_vtt.rules.zidara.actions import wording
from zidara_vtt.rules.zidara.actions.threats import DiceNames
from zidara_vtt.rules.zidara.dice import Challenge, DieName, sides
from zidara_vtt.rules.zidara.odds.wagers import Stocking
from zidara_vtt.rules.zidara.play import rounds
from zidara_vtt.rules.zidara.play.table import crew, current, pick_character, set_round
from zidara_vtt.rules.zidara.records.crew import Item
from zidara_vtt.rules.zidara.records.site import Thing, ThingKind
from zidara_vtt.rules.zidara.records.threats import Against, Clock, Effect, Stake, Trap
from zidara_vtt.rules.zidara.sites import finding, going
from zidara_vtt.rules.zidara.sites.site import alarm_of, is_empty, set_site, site_of
from zidara_vtt.rules.zidara.sites.stocking import ENTRIES, TRAP_DIE, Stocker, words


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


class _Trap(Action, frozen=True, kw_only=True):
    intent: Name | None = None
    dice: Annotated[DiceNames, Meta(min_length=1)] | None = None
    against: Against | None = None
    effect: Effect | None = None
    runs: Literal[DieName, "none"] | None = None

    def laid(self, trap: Trap) -> Trap:
        if self.effect and self.effect.kind not in ("condition", "hurt", "armour"):
            raise Refusal("A trap's effect is a condition, a Hurt or a size of Armour.")
        if self.effect and self.effect.kind == "condition" and not self.effect.name.strip():
            raise Refusal("A trap's condition needs a name.")
        fields = self.given("intent", "against", "effect")
        if self.dice is not None:
            fields["dice"] = tuple(map(sides, self.dice))
        if self.runs is not None:
            fields["runs"] = 0 if self.runs == "none" else sides(self.runs)
        return replace(trap, **fields)


class AddTrap(_Trap, frozen=True, kw_only=True, tag="add_trap"):
    """Hide a trap in a `place`. Sprung, it telegraphs its `intent` with its `dice`, a d8 unless given; or
    it `runs` as an event from that die. Found first, it is a stake at the site's Challenge, which
    `edit_stake` and `remove_stake` also serve."""

    place: Ref
    name: Name

    def apply(self, draft: Draft) -> None:
        place = pick_box(draft, self.place)
        name = unused(self.name, (stake.name for stake in draft.all(Stake, draft.scene)))
        trap = self.laid(Trap(place=place.id, intent=name, dice=(TRAP_DIE,)))
        draft.add(Stake, name=name, challenge=current(draft).challenge, trap=trap, hidden=True)
        draft.note(f"Hid {name} in {place.name}.")


def _pick_trap(draft: Draft, ref: Ref) -> Stake:
    return pick((stake for stake in draft.all(Stake, draft.scene) if stake.trap), ref, "trap")


class EditTrap(_Trap, frozen=True, kw_only=True, tag="edit_trap"):
    """Change what a trap does, or move it to another `place`."""

    trap: Ref
    place: Ref | None = None
    no_effect: bool = False

    def apply(self, draft: Draft) -> None:
        stake = _pick_trap(draft, self.trap)
        if trap := stake.trap:
            trap = replace(trap, place=trap.place if self.place is None else pick_box(draft, self.place).id)
            draft.update(stake, trap=self.laid(replace(trap, effect=None) if self.no_effect else trap))
        draft.note(f"Changed the trap {stake.name}.")


class SpringTrap(Action, frozen=True, kw_only=True, tag="spring_trap"):
    """Someone sets a trap off: it telegraphs at once, and the alarm steps down."""

    trap: Ref
    who: Ref

    def apply(self, draft: Draft) -> None:
        trap, who = _pick_trap(draft, self.trap), pick_character(draft, self.who)
        draft.require(
            trap.state == "open", f"{trap.name} has been {'disarmed' if trap.state == 'won' else 'sprung'}."
        )
        draft.require(who.present, f"{who.name} is not in the scene.")
        going.spring(draft, trap, who)


class AddThing(Action, frozen=True, kw_only=True, tag="add_thing"):
    """Put something in a `place` that is neither threat nor trap. `text` is for the GM. An `item` can be
    taken from it, which steps the alarm down if it is `loud`. A `hidden` one is found by Study."""

    place: Ref
    name: Name
    kind: ThingKind = "sign"
    text: Text = ""
    item: Text = ""
    loud: bool = False
    hidden: bool = False

    def apply(self, draft: Draft) -> None:
        place = pick_box(draft, self.place)
        draft.add(Thing, place=place.id, **self.given("name", "kind", "text", "item", "loud", "hidden"))
        draft.note(f"Put {self.name} in {place.name}.")


class EditThing(Action, frozen=True, kw_only=True, tag="edit_thing"):
    """Change, move or `remove` something in a place."""

    thing: Ref
    place: Ref | None = None
    name: Name | None = None
    kind: ThingKind | None = None
    text: Text | None = None
    item: Text | None = None
    loud: bool | None = None
    hidden: bool | None = None
    remove: bool = False

    def apply(self, draft: Draft) -> None:
        thing = pick(draft.all(Thing, draft.scene), self.thing, "thing")
        draft.update(thing, **self.given("name", "kind", "text", "item", "loud", "hidden"))
        if self.place is not None:
            draft.update(thing, place=pick_box(draft, self.place).id)
        if self.remove:
            draft.delete(thing)
        draft.note(f"{'Removed' if self.remove else 'Changed'} {thing.name}.")


class TakeThing(Action, frozen=True, kw_only=True, tag="take_thing"):
    """A character takes the item from something in their place."""

    thing: Ref
    who: Ref

    def apply(self, draft: Draft) -> None:
        thing, who = pick(draft.all(Thing, draft.scene), self.thing, "thing"), pick_character(draft, self.who)
        if not thing.item.strip():
            raise Refusal(f"There is nothing to take from {thing.name}.")
        here = box_of(draft, draft.scene, who.id)
        draft.require(here and here.id == thing.place, f"{who.name} is not where {thing.name} is.")
        draft.require(not thing.hidden, f"The crew hasn't found {thing.name}.")
        item = Item(name=unused(" ".join(thing.item.split())[:200], (item.name for item in who.items)))
        draft.update(who, items=(*who.items, item))
        if thing.kind == "prize":
            draft.delete(thing)
        else:
            draft.update(thing, item="")
        draft.tell(f"{who.name} takes {item.name}{', noisily' * thing.loud}.", "good")
        if thing.loud:
            going.raise_alarm(draft)


ACTIONS = (
    AddSite,
    GenerateSite,
    EditSite,
    StockPlace,
    Go,
    StirAlarm,
    AddTrap,
    EditTrap,
    SpringTrap,
    AddThing,
    EditThing,
    TakeThing,
)

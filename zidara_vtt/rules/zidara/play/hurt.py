"""The Hurt track: boxes, Catches, the Blaze and Scars; and Confidence, whose floor is a Hurt."""

from msgspec.structs import replace

from zidara_vtt.model.draft import Draft
from zidara_vtt.model.naming import counted
from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.zidara.dice import SMALLEST, smaller
from zidara_vtt.rules.zidara.play import telegraphing
from zidara_vtt.rules.zidara.play.economy import pay_resolve
from zidara_vtt.rules.zidara.play.wins import absorbed
from zidara_vtt.rules.zidara.records.crew import BAR, Character

UNNAMED_CATCH = "A lasting injury"


def take_hurt(draft: Draft, who: Character) -> Steps[None]:
    if (yield from absorbed(draft, who)) or (yield from _tag_instead(draft, draft.fresh(who))):
        return
    who = draft.fresh(who)
    if who.hurt >= who.boxes:
        yield from _blaze(draft, who)
        return
    who = draft.update(who, hurt=who.hurt + 1)
    draft.tell(f"{who.name} takes a Hurt: {who.hurt} of {counted(who.boxes, 'box', 'boxes')}.", "bad")
    if who.hurt % BAR and who.hurt < who.boxes:
        return
    if len(who.catches) * BAR < who.hurt:
        question = f"That fills a bar. What is {who.name}'s Catch?"
        catch = yield from draft.choose("catch", question, [(UNNAMED_CATCH, "Name it later")], free_text=True)
        draft.update(who, catches=(*who.catches, catch[:200]))
        draft.tell(f"A bar is full, and {who.name} has a Catch: {catch}.", "bad")
    yield from lower_confidence(draft, who)


def _tag_instead(draft: Draft, who: Character) -> Steps[bool]:
    """A Maker's item, or a Shifter's shape, can lose a tag in place of a Hurt."""
    made = {tag: item for item in who.items if not (item.broken or item.in_bag) for tag in item.tags}
    options = [(tag, f"Break {tag} on {item.name}") for tag, item in made.items()]
    options += [(tag, f"Strip the animal tag {tag}") for tag in who.animal_tags if tag not in made]
    if not options:
        return False
    question = f"Does {who.name} lose a tag in place of the Hurt?"
    tag = yield from draft.choose("instead", question, [("hurt", "Take the Hurt"), *options])
    if item := made.get(tag):
        worn = replace(item, tags=tuple(other for other in item.tags if other != tag))
        draft.update(who, items=tuple(worn if other is item else other for other in who.items))
    elif tag in who.animal_tags:
        draft.update(who, animal_tags=tuple(other for other in who.animal_tags if other != tag))
    else:
        return False
    draft.tell(f"{who.name} loses {tag} in place of a Hurt.")
    return True


def _blaze(draft: Draft, who: Character) -> Steps[None]:
    draft.tell(
        f"Every box is full, and {who.name} Blazes: something extraordinary happens, with no roll.", "turn"
    )
    options = [("scar", "Leave the scene with a Scar"), ("die", "Die")]
    fate = yield from draft.choose(
        "blaze", f"What becomes of {who.name}?", options if who.boxes else options[1:]
    )
    if fate == "die":
        draft.update(who, status="dead")
        draft.tell(f"{who.name} dies.", "bad")
    else:
        who = draft.update(who, status="blazed", scars=who.scars + 1, hurt=who.boxes - 1)
        last = "" if who.boxes else " They are scarred out, and the next Blaze is the last."
        draft.tell(f"{who.name} leaves the scene with a Scar.{last}", "bad")
    telegraphing.drop_target(draft, who)


def lower_confidence(draft: Draft, who: Character) -> Steps[None]:
    who = draft.fresh(who)
    if who.confidence > SMALLEST:
        who = draft.update(who, confidence=smaller(who.confidence))
        shaken = ": shaken" if who.confidence == SMALLEST else ""
        draft.tell(f"{who.name}'s Confidence drops to d{who.confidence}{shaken}.", "bad")
        return
    options = [("hurt", "Take a Hurt"), *([("hold", "Hold for 1 Resolve")] if who.resolve else [])]
    if (yield from draft.choose("floor", f"{who.name}'s Confidence can't go below d2.", options)) == "hold":
        pay_resolve(draft, who, "to hold their ground")
    else:
        yield from take_hurt(draft, who)


def clear_box(draft: Draft, who: Character) -> None:
    """A Catch stays, even when a box of its bar is cleared."""
    if hurt := draft.fresh(who).hurt:
        draft.update(who, hurt=hurt - 1)
        draft.tell(f"{who.name} clears a Hurt box: {hurt - 1} left.", "good")

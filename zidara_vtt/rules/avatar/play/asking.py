"""Which picks and options of a technique are worth offering, and the words that ask for them."""

from collections.abc import Sequence
from typing import get_args

from zidara_vtt.model.prompts import Steps
from zidara_vtt.rules.avatar import vocabulary as words
from zidara_vtt.rules.avatar.grammar import agreed
from zidara_vtt.rules.avatar.play import costs, harm, statuses
from zidara_vtt.rules.avatar.play.table import about_foe, current
from zidara_vtt.rules.avatar.play.using import Blow, Use, ask_whom, recipients
from zidara_vtt.rules.avatar.records import Actor

_PICKS = get_args(words.Pick)


def whom(use: Use, effect: words.Effect) -> Steps[list[Actor]]:
    """Those whom it falls on."""
    if effect.on not in _PICKS:
        return recipients(use, effect.on)
    least, most = (effect.least, effect.most) if isinstance(effect, words.Each) else (1, 1)
    return (yield from ask_whom(use, _changed_by(use, effect), least, most, _question(use, effect)))


def _changed_by(use: Use, effect: words.Effect) -> list[Actor]:
    def changes(who: Actor) -> bool:
        match effect:
            case words.Clear():
                marked = (effect.fatigue and harm.clearable(who)) or (effect.conditions and who.conditions)
                return bool(marked or statuses.clearable(use.draft, who, effect.status))
            case words.Position(to="engage") if effect.on in _PICKS:
                return who.id not in current(use.draft).engaged_with(use.by)
            case words.Each():
                return not _is_idle(use.at(who), effect.effects)
        return True

    return [*filter(changes, recipients(use, effect.on))]


def _is_idle(use: Use, effects: Sequence[words.Effect]) -> bool:
    return bool(effects) and not any(_changed_by(use, effect) for effect in effects)


def _question(use: Use, effect: words.Effect) -> str:
    match effect:
        case words.Each(effects=(first, *_)):
            return _question(use, first)
        case words.Give():
            return "Who gains a status?" if effect.status == "any" else f"Who becomes {effect.status}?"
        case words.Clear() if effect.status:
            return "Who loses a status?"
        case words.Inflict(per="once", either="") if effect.fatigue or effect.conditions:
            return f"Who takes {Blow(effect.fatigue, effect.conditions).size}?"
        case words.Cost():
            return f"Who marks {effect.fatigue} fatigue?"
        case words.Position(to="engage"):
            return f"Whom does {use.user.name} engage?"
        case words.Position(to="disengage"):
            return f"From whom does {use.user.name} break off?"
    return "On whom?"


def option(use: Use, choice: words.Choose, who: Actor) -> Steps[words.Option | None]:
    """The one that they choose, if any fits."""
    fitting = [each for each in choice.options if use.moment.passes(each.when)]
    able = [each for each in fitting if costs.affordable(use, each.effects)] or fitting[:1]
    able = [each for each in able if not _is_idle(use, each.effects)] or able[:1]
    if not able:
        return None
    # What was named a turn ago is what they came to do.
    able.sort(key=lambda each: not (use.promised and _gives_a_status(each)))
    if choice.story:
        topic, question = "story", about_foe(use.draft, choice.story, use.target)
        question += f" ({who.name})" * (choice.on != "self" and question == choice.story)
    else:
        topic, question = "option" if choice.on == "self" else "response", agreed(who, f"{who.name} chooses.")
    options = [(each.name, label(use, each)) for each in able]
    name = yield from use.draft.choose(topic, use.asks(question), options)
    return next(each for each in able if each.name == name)


def label(use: Use, option: words.Option) -> str:
    return about_foe(use.draft, option.label or option.name.capitalize(), use.target)


def _gives_a_status(option: words.Option) -> bool:
    return any(isinstance(effect, words.Give) for effect in words.every_effect(option.effects))

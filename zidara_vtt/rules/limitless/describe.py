"""The game's part of `info --json`, and a sheet as a page for the shared screen."""

from typing import Any

import msgspec

from zidara_vtt.model.state import Reader
from zidara_vtt.model.system import RuleSystem
from zidara_vtt.rules.limitless.dice import rank
from zidara_vtt.rules.limitless.play.distance import band_between, paces_a_square
from zidara_vtt.rules.limitless.play.table import rules_of
from zidara_vtt.rules.limitless.projection import Sight
from zidara_vtt.rules.limitless.records import Character, Fighter, Foe, Weapon
from zidara_vtt.rules.limitless.views import PARTS, CheckView, EntryView
from zidara_vtt.views.pages import Page, escaped

Json = dict[str, Any]


def _sheet(who: Fighter) -> Json:
    return {
        **{stat.name.lower(): stat.score for stat in who.stats},
        "ranks": {stat.name.lower(): rank(stat.score) for stat in who.stats},
        "weapons": msgspec.to_builtins(who.weapons),
        "shield": who.shield,
        "armour": msgspec.to_builtins(who.armour),
        "wounds": who.wounds.total,
        "wounded": msgspec.to_builtins(who.wounds),
        "staggered": who.staggered,
        "status": who.status,
    }


def characters(state: Reader, *, public: bool) -> list[Json]:
    return [
        {
            "name": who.name,
            "sheet": _sheet(who) | {"burden": who.burden} | ({} if public else {"notes": who.notes}),
        }
        for who in state.all(Character)
        if not (public and who.status == "absent")
    ]


def _check(check: CheckView | None) -> Json | None:
    return {"stat": check.stat, "score": check.score, "difficulty": check.difficulty} if check else None


def _entry(entry: EntryView) -> Json:
    faces = [face for face, _ in entry.dice]
    return {"who": entry.name, "purpose": entry.purpose, "faces": faces} | {
        "successes": entry.successes,
        "outcome": entry.outcome,
    }


def scene(state: Reader, system: RuleSystem, scene: int, *, public: bool) -> Json:
    table = Sight(state, system, scene, public=public).table()

    def secrets(foe: Foe) -> Json:
        return {"hidden": foe.hidden, "sheet": _sheet(foe) | {"falls_at": foe.falls_at, "notes": foe.notes}}

    def bands(who: Fighter) -> Json:
        return {foe.name: band_between(state, scene, who, state.get(Foe, foe.id)) for foe in table.foes}

    return {
        "round": None if table.phase == "idle" else table.round,
        "phase": table.phase,
        "clocks": [],
        "paces_a_square": paces_a_square(state, scene),
        "rules": {
            k: v for k, v in msgspec.structs.asdict(rules_of(state)).items() if k not in ("id", "scene")
        },
        "foes": [
            {"name": foe.name, "wounds": foe.wounds, "states": foe.states, "plan": foe.plan}
            | ({} if public else secrets(state.get(Foe, foe.id)))
            for foe in table.foes
        ],
        "turns": [
            {"who": who.name, "declared": who.declared, "check": _check(who.check)}
            | {"states": who.states, "engaged": who.engaged}
            | ({} if public else {"distances": bands(state.get(Character, who.id))})
            for who in table.crew
        ],
        "ladder": [
            {"intensity": rung.intensity, "state": rung.state, "entries": [_entry(e) for e in rung.entries]}
            for rung in table.ladder
        ],
    }


def weapon_in_words(weapon: Weapon) -> str:
    facts = [f"Attack Power {weapon.power}", *[f"Defense {weapon.defense}"] * (weapon.defense > 0)]
    facts += ["ranged"] * weapon.ranged + [f"Usage {weapon.usage}"] * bool(weapon.usage)
    return ", ".join(facts)


def page(who: Character) -> Page:
    rows = (f"| {part.title()} | {who.armour.at(part)} | {who.wounds.at(part)} |" for part in PARTS)
    paragraphs = (
        " · ".join(f"{escaped(stat.name)} **{stat.score}** (Rank {rank(stat.score)})" for stat in who.stats),
        f"Burden **{who.burden}** · Shield **{who.shield}**{' · **Staggered**' * who.staggered}",
        "\n".join(f"- **{escaped(weapon.name)}** {weapon_in_words(weapon)}" for weapon in who.weapons),
        "\n".join(("| Part | Armour | Wounds |", "|---|---|---|", *rows)),
    )
    return Page(who.name, "\n\n".join(filter(None, paragraphs)), who.portrait)

"""`info`. The players' version is made from the player view, so it can tell no more than their screen."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from zidara_vtt.console.games import Games, opened, scene_called
from zidara_vtt.console.output import one_line, say, speaks_unicode
from zidara_vtt.geometry.floor import area_from
from zidara_vtt.geometry.grid import Segment
from zidara_vtt.model.naming import counted
from zidara_vtt.model.order import in_order
from zidara_vtt.model.scene import Light, Scene
from zidara_vtt.model.wording import Wording, wording_of
from zidara_vtt.storage.file import FORMAT
from zidara_vtt.table import Table
from zidara_vtt.views.canvas import CanvasView

Facts = dict[str, Any]
UNNAMED = "The scene"


def info(games: Games, campaign: Path, scene: str | None, public: bool, as_json: bool) -> None:
    with opened(games, campaign) as table:
        facts = describe(table, scene, public=public)
        if as_json:
            say(json.dumps(facts, ensure_ascii=not speaks_unicode()))
        else:
            say("\n".join(map(one_line, _summary(facts, table.system.title, wording_of(table.system)))))


def describe(table: Table, scene: str | None = None, *, public: bool) -> Facts:
    state = table.shown
    scenes = (
        [scene_called(table, scene)] if public or scene is not None else in_order(state, state.all(Scene))
    )
    facts = {
        "system": table.system.key,
        "format": FORMAT,
        **({} if public else {"name": state.campaign.name}),
        "characters": table.system.describe_characters(state, public=public),
        "scenes": [describe_scene(table, each, public=public) for each in scenes],
    }
    return {key: _tidy(value) for key, value in facts.items()}


def describe_scene(table: Table, scene: Scene, *, public: bool) -> Facts:
    state = table.shown
    canvas = (table.player_view if public else table.gm_view)(scene.id).canvas
    lights = [] if public else state.all(Light, canvas.scene)
    grid = state.get(Scene, canvas.scene).grid
    return {
        "name": UNNAMED if public and scene.secret_name else scene.name,
        **({} if public else {"on_show": scene.id == state.campaign.showing}),
        "size": canvas.map.size,
        "image_px": canvas.map.image_px,
        "grid": {
            "kind": grid.kind,
            "cell_px": canvas.map.cell_px,
            "offset_px": canvas.map.offset_px,
            "detected": grid.detected,
        },
        "floor_cells": round(area_from(canvas.map.drawing.floor).area, 2),
        "walls": sorted(map(_undirected, canvas.map.walls)) if public else canvas.map.walls,
        "lights": [{"at": light.at, "colour": light.colour, "range": light.range} for light in lights],
        "notes": [{"at": pin.at, "name": pin.name, "text": pin.text} for pin in canvas.pins],
        **_things(canvas, public=public),
        **table.system.describe(state, scene.id, public=public),
    }


def _things(canvas: CanvasView, *, public: bool) -> Facts:
    def secrecy(hidden: bool) -> Facts:
        return {} if public else {"hidden": hidden}

    names = {box.id: box.name for box in canvas.boxes}
    return {
        "places": [
            {
                "name": box.name,
                "sentence": box.sentence,
                "tags": [{"name": tag.name, **secrecy(tag.hidden)} for tag in box.tags],
                "contents": [{"name": thing.text, **secrecy(thing.hidden)} for thing in box.contents],
                "crew": [marker.name for marker in box.markers],
                **secrecy(box.hidden),
            }
            for box in canvas.boxes
        ],
        "links": [
            {"a": names[k.a], "b": names[k.b], "one_way": k.one_way, "cost": k.cost, **secrecy(k.hidden)}
            for k in canvas.links
        ],
        "doors": [{"ends": d.ends, "kind": d.kind, "secret": d.secret, "open": d.open} for d in canvas.doors],
        "tokens": [{"name": t.name, "at": t.at, "size": t.size, **secrecy(t.hidden)} for t in canvas.tokens],
        "zones": [
            {
                "name": zone.name,
                "outline": zone.outline,
                "tags": [{"name": tag.name, **secrecy(tag.hidden)} for tag in zone.tags],
                "difficult": zone.difficult,
                **secrecy(zone.hidden),
            }
            for zone in canvas.zones
        ],
    }


def _undirected(wall: Segment) -> Segment:
    """A secret door that ran against the walls beside it would stand out."""
    return min(wall, (*wall[2:], *wall[:2]))


def _tidy(value: Any) -> Any:
    """As JSON will hold it, with whole numbers as ints."""
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_tidy(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _summary(facts: Facts, game: str, wording: Wording) -> Iterator[str]:
    yield f"{facts['name']}, a campaign for {game}" if "name" in facts else f"What the players see ({game})"
    if facts["characters"]:
        yield from ("", "Characters")
    for character in facts["characters"]:
        sheet = [f"{key} {value}" for key, value in character["sheet"].items() if _brief(value)]
        yield f"  {character['name']}: {', '.join(sheet)}"
    for scene in facts["scenes"]:
        yield from ("", f"Scene: {scene['name']}{' (on show)' if scene.get('on_show') else ''}")
        yield from (f"  {line}" for line in _scene_summary(scene, wording))


def _brief(value: object) -> bool:
    return isinstance(value, int | str) and not isinstance(value, bool) and value != ""


def _scene_summary(scene: Facts, wording: Wording) -> Iterator[str]:
    picture = "no picture"
    if pixels := scene["image_px"]:
        picture = f"a picture of {pixels[0]} × {pixels[1]} px at {scene['grid']['cell_px']:.4g} px a cell"
    windows = sum(door["kind"] == "window" for door in scene["doors"])
    counts = {
        "floor cell": round(scene["floor_cells"]),
        "wall": len(scene["walls"]),
        "door": len(scene["doors"]) - windows,
        "window": windows,
        "light": len(scene["lights"]),
    }
    parts = [picture, *(counted(count, noun) for noun, count in counts.items() if count)]
    yield f"Map: {scene['size'][0]} × {scene['size'][1]} cells, {', '.join(parts)}"
    for zone in scene["zones"]:
        tags = ", ".join(map(_named, zone["tags"]))
        yield f"{wording.area.capitalize()}: {_named(zone)}{f' [{tags}]' if tags else ''}"
    for token in scene["tokens"]:
        yield f"Token: {_named(token)} at {token['at'][0]:g}, {token['at'][1]:g}"
    for clock in scene["clocks"]:
        yield _clock(clock)
    for key, value in scene.items():
        # Whatever else the game lists by name, such as its threats.
        things = value if isinstance(value, list) and key not in ("zones", "tokens", "clocks") else []
        if names := [_named(thing) for thing in things if isinstance(thing, dict) and "name" in thing]:
            heading = f"{wording.box}s" if key == "places" else key
            yield f"{heading.capitalize()}: {', '.join(names)}"


def _clock(clock: dict[str, Any]) -> str:
    """Each game counts down in its own way, if it has a number to show at all."""
    if "requirement" in clock:
        return f"Track: {_named(clock)}, {clock.get('progress', 0)} of {clock['requirement']}"
    return f"Clock: {_named(clock)}" + (f", {clock['die']}" if "die" in clock else "")


def _named(thing: Facts) -> str:
    return f"{thing['name']}{' (hidden)' if thing.get('hidden') else ''}"

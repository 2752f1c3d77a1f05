"""A character's sheet as a page for the shared screen."""

from zidara_vtt.model.state import Reader
from zidara_vtt.rules.dune.records import Asset, Character
from zidara_vtt.rules.dune.terms import DRIVES, SKILLS
from zidara_vtt.views.pages import Page, escaped


def page(state: Reader, who: Character) -> Page | None:
    """Of the GM's characters the players get only a name and a face."""
    if who.role == "npc":
        return None if who.hidden else Page(who.name, portrait=who.portrait)
    owned = [asset for asset in state.all(Asset) if asset.owner == who.id and not asset.hidden]
    lists = {
        "Focuses": who.focuses,
        "Talents": who.talents,
        "Traits": who.traits,
        "Assets": [asset.name + f" (Quality {asset.quality})" * bool(asset.quality) for asset in owned],
    }
    rated = ((drive, getattr(who.drives, drive), getattr(who.statements, drive)) for drive in DRIVES)
    drives = (f"- **{drive.title()} {score}** {escaped(words)}".strip() for drive, score, words in rated)
    paragraphs = [
        " · ".join(f"{skill.title()} **{getattr(who.skills, skill)}**" for skill in SKILLS),
        "\n".join(drives),
        f"Determination **{who.determination}**",
        *(f"**{title}** {', '.join(map(escaped, names))}" for title, names in lists.items() if names),
    ]
    return Page(who.name, "\n\n".join(paragraphs), who.portrait)

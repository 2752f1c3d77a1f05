"""Fills the tables at the end of avatar.md from the techniques' data: python docs/make_avatar.py"""

from pathlib import Path
from typing import get_args

from zidara_vtt.rules.avatar.techniques import MOVE_THE_TOKEN, gm_part, rulebook
from zidara_vtt.rules.avatar.vocabulary import FACTS, Effect

MARK = "<!-- The rest is written by make_avatar.py. -->"


def filled(page: str) -> str:
    every = list(rulebook().values())
    shared = sum(bool(gm_part(technique)) for technique in every)
    moving = sum(gm_part(technique) == [MOVE_THE_TOKEN] for technique in every)
    lines = ["", "", "| `do` | Effect |", "|---|---|"]
    for kind in get_args(Effect):
        lines.append(f"| `{kind.__struct_config__.tag}` | {' '.join(str(kind.__doc__).split())} |")
    lines += ["", "| Fact | True of one who |", "|---|---|"]
    lines += [f"| `{fact}` | {meaning} |" for fact, meaning in FACTS.items()]
    lines += ["", "## The techniques", ""]
    lines.append(
        f"Of the {len(every)}, {shared} keep a part for the GM, which for {moving} is only to move a token. "
        "A star marks a rare one."
    )
    for family in dict.fromkeys(technique.family for technique in every):
        lines += ["", f"### {family.capitalize()}", ""]
        lines += ["| Technique | Approach | What it does | The GM's part |", "|---|---|---|---|"]
        lines += [
            f"| {t.name}{' ★' * t.rare} | {t.approach} | {t.summary} | {' '.join(gm_part(t))} |"
            for t in every
            if t.family == family
        ]
    return page.partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    path = Path(__file__).with_name("avatar.md")
    path.write_text(filled(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")

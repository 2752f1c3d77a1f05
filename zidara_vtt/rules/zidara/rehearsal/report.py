"""A rehearsal's result in words, as JSON and as plots."""

from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

from zidara_vtt.model.naming import counted, listing
from zidara_vtt.rules.zidara.rehearsal.result import Result
from zidara_vtt.rules.zidara.rehearsal.run import Ending
from zidara_vtt.rules.zidara.rehearsal.stage import FITS, MOST_ROUNDS, PLANS, Fit, Plan, Setup
from zidara_vtt.views.odds import percent
from zidara_vtt.views.plots import Ink, Plot, Series

CAVEAT = "A rehearsal can't judge the story. It plays the dice and the rules, and no clever ideas."
_PLANS: dict[Plan, str] = {
    "stakes": "The crew works the stakes, a running clock first, and fights only when it can't.",
    "fight": "The crew Studies each boss once, fells the foes, and then turns to the stakes.",
    "safe": "Half the crew heals, Defends or answers blows, and the rest go for the stakes or the foes.",
}
_FITS: dict[Fit, str] = {
    "best": "Everyone's best set action fits every roll.",
    "any": "Each roll uses one of the roller's set actions, drawn at random.",
    "half": "Half the rolls use one of the roller's set actions, and no line fits the rest.",
}
_ENDINGS: dict[Ending, tuple[str, Ink]] = {
    "won": ("Every stake won", "good"),
    "lost": ("A stake lost", "gold"),
    "clock": ("The scene clock runs out", "foe"),
    "down": ("The whole crew Blazes", "foe"),
    "unfinished": (f"Open after {MOST_ROUNDS} rounds", "muted"),
}
_LINE_INKS: tuple[Ink, ...] = ("gold", "mind", "crew", "good", "foe")


def assumptions(setup: Setup) -> list[str]:
    paid = "failed defences and answers" if setup.plan == "safe" else "misses"
    return [
        f"{_PLANS[setup.plan]} Someone always meets a telegraph that would step a clock down.",
        f"{_FITS[setup.fit]} Aura pays for ties and Resolve rerolls {paid}. Nobody brings in a line, "
        "splits a roll, places a condition or slows an event.",
        "The GM spends the budget on each foe's stock telegraphs, or on blows of its Challenge die, spread "
        "over the crew. A blow costs Armour or a Hurt at even chances, and a miss costs nothing.",
        "There is no map: all is within reach, and hidden threats are in play. Allies stand by. In a site "
        "the crew goes together by the shortest way, and walks into the traps that it hasn't found.",
        "A run starts from the scene and the sheets as they stand. It ends when the stakes are settled (with "
        f"none, when the foes are down), the scene clock runs out, all Blaze or {MOST_ROUNDS} rounds pass.",
    ]


def described(result: Result) -> str:
    """What was rehearsed."""
    setup = result.setup
    fit = [] if setup.fit == Setup().fit else [f"set actions: {FITS[setup.fit].lower()}"]
    return " · ".join([PLANS[setup.plan], *fit, *(result.changes or ["as prepared"])])


def described_beside(before: Result, result: Result) -> str:
    """With whatever else sets it apart from the result."""
    words = [described(before)]
    if before.prepared.records != result.prepared.records:
        words.append("before the scene changed")
    if (before.runs, before.seed) != (result.runs, result.seed):
        words.append(f"{counted(before.runs, 'run')} from seed {before.seed}")
    return f"{' · '.join(words)}. {headline(before)}"


def headline(result: Result) -> str:
    goal = "wins every stake" if result.stage.open_stakes else "fells every foe"
    rounds = result.mean(lambda run: run.rounds)
    return f"The crew {goal} in {percent(result.endings['won'])} of runs. A run takes {rounds:.1f} rounds."


def gaps(result: Result, how: str) -> list[str]:
    """Whom the headline says nothing of. `how` tells how to rehearse a place."""
    left_out = result.stage.left_out
    lines = [" ".join([*left_out, how])] if left_out else []
    if unmet := result.unmet:
        hint = "" if result.setup.plan == "fight" else " The plan Fight seeks them out."
        lines.append(f"Never fought, in any run: {listing(unmet)}.{hint}")
    return lines


def method(result: Result) -> str:
    return (
        f"{counted(result.runs, 'run')} from seed {result.seed}, so a share is good to about "
        f"±{result.margin * 100:.2g} points. The GM spent {result.budget_spent:.0%} of the budget."
    )


def as_json(result: Result, before: Result | None = None) -> dict[str, Any]:
    hurt, boxes, blaze, when = result.hurt, result.hurt_boxes, result.blaze, result.clock_rounds
    facts = {
        "scene": result.stage.name,
        "runs": result.runs,
        "seed": result.seed,
        "plan": result.setup.plan,
        "fit": result.setup.fit,
        "changes": result.changes,
        "left_out": {each.name: list(each.who) for each in result.stage.waiting},
        "never_fought": result.unmet,
        "rounds": result.rounds,
        "endings": result.endings,
        "stakes": result.stakes,
        "foes": result.foes,
        "clocks": {name: {"runs_out": share, "rounds": when[name]} for name, share in result.clocks.items()},
        "characters": {
            name: {"hurt": hurt[name], "boxes": boxes[name], "blaze": blaze[name]} for name in hurt
        },
        "budget_spent": result.budget_spent,
        "assumptions": [CAVEAT, *assumptions(result.setup)],
    }
    return facts | {"before": as_json(before)} if before else facts


def as_lines(result: Result, before: Result | None = None) -> list[str]:
    lines = [f"{result.stage.name}: {described(result)}", headline(result)]
    lines += [*gaps(result, "Rehearse a place with --place NAME."), method(result)]
    for plot in (plot for plot in plots(result, before) if plot.kind != "lines"):
        width = max(map(len, plot.labels))
        heads = "".join(f"{series.name:>9}" for series in plot.series) if before else ""
        lines += ["", plot.title, *([f"  {'':{width}}{heads}"] if heads else [])]
        for place, name in enumerate(plot.labels):
            values = (series.values[place] for series in plot.series)
            figures = ("-" if v is None else percent(v) if plot.shares else f"{v:.1f}" for v in values)
            lines.append(f"  {name:{width}}{''.join(f'{figure:>9}' for figure in figures)}")
    return [*lines, "", CAVEAT, *(f"- {line}" for line in assumptions(result.setup))]


def plots(result: Result, before: Result | None = None) -> list[Plot]:
    """Those that have something to show. `before` stands hollow beside the result."""
    results = [before, result] if before else [result]
    longest = max(max(each.rounds) for each in results)
    rounds = tuple(map(str, range(1, longest + 1)))

    def side_by_side(ink: Ink, values: Callable[[Result], tuple[float | None, ...]]) -> tuple[Series, ...]:
        old = [Series("Before", values(before), ink, former=True)] if before else []
        return (*old, Series("Now" if before else "", values(result), ink))

    def rows(
        title: str, ink: Ink, of: Callable[[Result], Mapping[str, float]], *, shares: bool = True
    ) -> Plot:
        names = tuple(dict.fromkeys(name for each in reversed(results) for name in of(each)))
        return Plot(title, "rows", names, side_by_side(ink, lambda r: tuple(map(of(r).get, names))), shares)

    def lengths(each: Result) -> tuple[float, ...]:
        counts = each.rounds
        return tuple(counts.get(number, 0) / each.runs for number in range(1, longest + 1))

    found = [
        Plot("Rounds it takes", "bars", rounds, side_by_side("crew", lengths), True),
        _endings(results),
        rows("Chance of winning each stake", "good", lambda r: r.stakes),
        rows("Chance that a clock runs out", "gold", lambda r: r.clocks),
        rows("Hurt at the end, in boxes on average", "foe", lambda r: r.hurt, shares=False),
        rows("Chance of a Blaze", "mind", lambda r: r.blaze),
        rows("Chance of felling each foe", "crew", lambda r: r.foes),
        Plot("Clocks run out by the end of each round", "lines", rounds, _deadlines(results, longest), True),
    ]
    return [plot for plot in found if plot.labels and plot.series]


def _endings(results: list[Result]) -> Plot:
    seen = [ending for ending in _ENDINGS if ending == "won" or any(r.endings[ending] for r in results)]
    names = [_ENDINGS[ending][0] for ending in seen]
    if not results[-1].stage.open_stakes:
        names[0] = "Every foe down"
    inks = tuple(_ENDINGS[ending][1] for ending in seen)
    series = (
        Series(name, tuple(each.endings[ending] for ending in seen), "muted", inks, former=name == "Before")
        for name, each in zip(("Before", "Now") if len(results) > 1 else ("",), results, strict=True)
    )
    return Plot("How it ends", "rows", tuple(names), tuple(series), True)


def _deadlines(results: list[Result], longest: int) -> tuple[Series, ...]:
    whens = [each.clock_rounds for each in results]
    names = dict.fromkeys(name for when in whens for name, counts in when.items() if counts)
    return tuple(
        Series(
            name if each is results[-1] else f"{name}, before",
            tuple(
                total / each.runs for total in accumulate(when[name].get(n + 1, 0) for n in range(longest))
            ),
            _LINE_INKS[place % len(_LINE_INKS)],
            former=each is not results[-1],
        )
        for place, name in enumerate(names)
        for each, when in zip(reversed(results), reversed(whens), strict=True)
        if name in when
    )

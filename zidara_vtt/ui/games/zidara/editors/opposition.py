"""The sheets of threats, stakes and clocks."""

from dataclasses import replace
from functools import partial

from zidara_vtt.model.actions.base import Action
from zidara_vtt.render import theme
from zidara_vtt.rules.zidara.actions.stakes import EditClock, EditStake, RemoveClock, RemoveStake
from zidara_vtt.rules.zidara.actions.threats import AddTags, EditTag, EditThreat, RemoveThreat
from zidara_vtt.rules.zidara.dice import SIZES, die_name
from zidara_vtt.rules.zidara.library.actions import KeepInLibrary
from zidara_vtt.rules.zidara.records.threats import Allegiance, Clock, ClockKind, Rank, Stake, Tag, Threat
from zidara_vtt.rules.zidara.shorthand import TAG_HELP, parse_tags
from zidara_vtt.ui.desk.entries import menu_of
from zidara_vtt.ui.desk.form import (
    HIDDEN,
    Form,
    Panel,
    labelled,
    menu_chip,
    note,
    panel,
    removal,
)
from zidara_vtt.ui.games.zidara.editors.common import challenge_part, sized_die, table_of
from zidara_vtt.ui.games.zidara.editors.looks import CLOCK_KINDS, STAKE_STATES, TAG_KINDS, gm_tag_chip
from zidara_vtt.ui.games.zidara.editors.stock import stock_panel
from zidara_vtt.ui.games.zidara.editors.tags import fill_tag_menu, type_stands, type_tag_name
from zidara_vtt.ui.games.zidara.shared.pieces import clock_track
from zidara_vtt.ui.widgets.cards.acts import PickDie
from zidara_vtt.ui.widgets.cards.layout import SPRING, Column, Flow, Part, Row, Wide
from zidara_vtt.ui.widgets.cards.parts import Chip, Icon
from zidara_vtt.ui.widgets.cards.tracks import captioned

_RANKS: dict[Rank, str] = {"mook": "Mook", "named": "Named", "boss": "Boss"}
_SIDES: dict[Allegiance, str] = {"foe": "Foe", "ally": "Ally", "summon": "Summon"}


def threat_sheet(form: Form, threat: Threat) -> list[Panel]:
    edit = partial(EditThreat, threat=threat.id)
    top = [
        form.portrait(threat, theme.FOE, lambda picture: edit(portrait=picture)),
        form.name(threat.name, lambda name: edit(name=name)),
        captioned(
            challenge_part(threat.challenge, theme.FOE, lambda n: edit(challenge=n), 40),
            f"Challenge {threat.challenge}",
        ),
    ]
    layered = "It rolls one die for each keeps-it-going tag left, and the best stands"
    flags = [
        form.switch("layered", "Layered", threat.layered, edit(layered=not threat.layered), layered),
        form.switch(
            "asleep", "Asleep", threat.asleep, edit(asleep=not threat.asleep), "Helpless: an opening"
        ),
        form.switch("fallen", "Fallen", threat.fallen, edit(fallen=not threat.fallen)),
        form.switch("hidden", HIDDEN, threat.withheld, edit(hidden=not threat.withheld)),
    ]
    stride = form.number("stride", "Stride", threat.stride, range(61), lambda squares: edit(stride=squares))
    kin = form.prose(
        "kin", threat.kin, "A name for those that share its secrets", lambda text: edit(kin=text), 12
    )
    rows = [
        Row(top, gap=10),
        labelled("Rank", form.one_of("rank", _RANKS, threat.rank, lambda rank: edit(rank=rank))),
        labelled(
            "Allegiance", form.one_of("allegiance", _SIDES, threat.allegiance, lambda a: edit(allegiance=a))
        ),
        labelled("Stride", Row([stride, note("squares")])),
        _stands(threat),
        labelled("Kin", kin),
        Flow([*flags, form.button("keep", "Keep in the library", KeepInLibrary(who=threat.id))]),
    ]
    remove = removal(form, "threat", RemoveThreat(threat=threat.id))
    return [panel("head", "", rows), _tags(form, threat), stock_panel(form, threat), remove]


def stake_sheet(form: Form, stake: Stake) -> list[Panel]:
    edit = partial(EditStake, stake=stake.id)
    die = challenge_part(stake.challenge, theme.GOOD, lambda challenge: edit(challenge=challenge), 40)
    sizes = PickDie(
        (0, *SIZES), stake.clock or -1, lambda die: edit(clock=die_name(die) if die else "none"), theme.GOLD
    )
    clock = [
        clock_track(stake.clock, stake.clock_start, lambda die: edit(clock=die_name(die))),
        menu_chip("clock", "Change" if stake.clock_start else "None", sizes),
    ]
    rows = [
        Row(
            [
                form.name(stake.name, lambda name: edit(name=name)),
                captioned(die, f"Challenge {stake.challenge}"),
            ]
        ),
        labelled("Clock", Flow(clock, gap=8)),
        labelled(
            "If it is lost",
            form.prose(
                "sentence", stake.sentence, "What the players are told", lambda text: edit(sentence=text)
            ),
        ),
        _stands(stake),
        labelled("It is", form.one_of("state", STAKE_STATES, stake.state, lambda state: edit(state=state))),
        form.switch("hidden", HIDDEN, stake.hidden, edit(hidden=not stake.hidden)),
    ]
    return [panel("head", "", rows), _tags(form, stake), removal(form, "stake", RemoveStake(stake=stake.id))]


def clock_sheet(form: Form, clock: Clock) -> list[Panel]:
    edit = partial(EditClock, clock=clock.id)

    def set_kind(kind: ClockKind) -> Action:
        return edit() if kind == "campaign" else edit(kind=kind)

    kinds: Part = note("A campaign clock: it is in every scene, and rounds don't move it.")
    if clock.kind != "campaign":
        of_a_scene = {kind: words for kind, words in CLOCK_KINDS.items() if kind != "campaign"}
        kinds = form.one_of("kind", of_a_scene, clock.kind, set_kind)
    track = clock_track(clock.die, clock.start, lambda die: edit(die=die_name(die)), 32)
    rows = [
        form.name(clock.name, lambda name: edit(name=name)),
        labelled("Stands at" if clock.die else "Has run out", track),
        labelled(
            "Starts at",
            sized_die("start", "It starts at", clock.start, theme.MUTED, lambda die: edit(start=die)),
        ),
        labelled("Kind", kinds),
        labelled(
            "At its end",
            form.prose(
                "sentence", clock.sentence, "What the players are told", lambda text: edit(sentence=text)
            ),
        ),
        form.switch("hidden", HIDDEN, clock.hidden, edit(hidden=not clock.hidden)),
    ]
    return [panel("head", "", rows), removal(form, "clock", RemoveClock(clock=clock.id))]


def _stands(target: Threat | Stake) -> Part | None:
    roll = Chip(
        str(target.stands or "–"),
        size=13,
        bold=True,
        square=True,
        padding=9,
        key="stands",
        click=type_stands(target),
    )
    return labelled("Stands at", Row([roll, note("its roll this round")]))


def _tags(form: Form, target: Threat | Stake) -> Panel:
    def add(text: str) -> Action | None:
        tags = parse_tags(text)
        return AddTags(target=target.id, tags=tags) if tags else None

    adder = form.adder("add_tag", "Tag", form.entry("Tags, with commas between", add))
    rows = [
        *(_tag(form, target, tag) for tag in target.tags),
        adder,
        Flow([note(each) for each in TAG_HELP.split("   ")], gap=12, leading=1),
    ]
    return panel("tags", "Tags" if isinstance(target, Threat) else "In the way", rows, gap=9)


def _tag(form: Form, target: Threat | Stake, tag: Tag) -> Part:
    edit, key = partial(EditTag, target=target.id, tag=tag.name), tag.name
    everything = partial(fill_tag_menu, target, tag)
    chip = replace(
        gm_tag_chip(tag, of_stake=isinstance(target, Stake)),
        key=f"tag:{key}",
        click=type_tag_name(target, tag),
        menu=menu_of(form.session, everything),
    )
    kind = form.chooser(f"kind:{key}", TAG_KINDS, tag.kind, lambda kind: edit(kind=kind), "Its kind")
    tough = form.number(
        f"tough:{key}", "What is left of Tough", tag.tough, range(10_000), lambda n: edit(tough=n)
    )
    head = [
        chip,
        SPRING,
        kind if isinstance(target, Threat) and not tag.tough else None,
        Icon("ellipsis", key=f"more:{key}", tip="Tough, and more", click=form.offer(everything)),
    ]
    flags = [
        form.switch(f"hidden:{key}", "Hidden", tag.hidden, edit(hidden=not tag.hidden)),
        form.switch(f"weak:{key}", "Weak point", tag.weak, edit(weak=not tag.weak, weak_known=False)),
        form.switch(f"known:{key}", "Known as one", tag.weak_known, edit(weak_known=not tag.weak_known))
        if tag.weak
        else None,
        form.switch(f"stripped:{key}", "Stripped", tag.stripped, edit(stripped=not tag.stripped)),
        *(
            (tough, form.switch(f"first:{key}", "First", tag.first, edit(first=not tag.first)))
            if tag.tough
            else ()
        ),
    ]
    if isinstance(target, Stake) and (site := table_of(form.session).site):
        places = {0: "In no one place", **{place.id: place.box.name for place in site.places}}
        now = tag.place if tag.place in places else 0
        flags.append(
            form.chooser(f"place:{key}", places, now, lambda at: edit(place=at or ""), "Where it lies")
        )
    return Column([Row(head, gap=3), Row([Wide(SPRING, 8), Flow(flags, leading=3)], gap=0)], gap=3)

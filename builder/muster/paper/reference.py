"""What every game's printed rules share: their groups, their note of sources, and a worked turn."""

from collections.abc import Collection, Iterable

from muster.paper.blocks import heading, paragraph, run_in
from muster.paper.fonts import displayed
from muster.paper.marks import Strip, gap, rule, together
from muster.paper.pages import Section, titled
from muster.paper.style import ASIDE, CARD, FIGURE, Paper
from muster.text.language import joined, t


def rule_group(title: object, strips: list[Strip], paper: Paper) -> list[Strip]:
    """Return a group of rules under its heading, one column wide; or nothing, if it is empty."""
    head = heading(title, paper.column, displayed(FIGURE, paper.game, title), space=1.2)
    return [*head, *strips] if strips else []


def worked_turn_section(phases: Iterable[tuple[object, Iterable[str]]], paper: Paper) -> Section:
    """Return a turn told phase by phase. A phase is a title, and a paragraph for each of its actions."""
    strips: list[Strip] = []
    for title, actions in phases:
        told = [[*together(paragraph(action, paper.column, CARD)), gap(1.2)] for action in actions]
        strips += rule_group(title, [strip for action in told for strip in action], paper)
    return titled(t("paper.worked-turn"), paper, columns=strips)


def origins_note(rules: Iterable[tuple[object, Collection[str]]], usual: str, width: float) -> list[Strip]:
    """Return the note that names each rule under its sources. Those of the `usual` source go unnamed."""
    named: dict[str, list[str]] = {}
    for name, sources in rules:
        for source in sorted(set(sources) - {usual}):
            named.setdefault(source, []).append(
                t("paper.in-part", name=name) if len(sources) > 1 else str(name)
            )
    sentences = [
        t("paper.from-source", source=source, names=joined(dict.fromkeys(names)))
        for source, names in named.items()
    ]
    text = joined([*sentences, t("paper.rest-from" if named else "paper.all-from", source=usual)], " ")
    lines = run_in(t("paper.origins"), text, width, ASIDE)
    return [gap(1.5), *together([Strip(1.0, [rule(0, 0, width)]), *lines[:2]]), *lines[2:]]

"""Applies the player's answers about doubtful lines to a parsed list, whichever reader made it."""

from muster.games.middle_earth.importing.own_format import exact_mentions
from muster.games.middle_earth.importing.parsed import Mention, ParsedList
from muster.games.middle_earth.importing.posts.one_line import parts_of
from muster.games.middle_earth.importing.posts.reader import PostReader
from muster.importing.report import DROP, DROP_THE_REST, Role, SourceLine, TextLine


def apply_answers(parsed: ParsedList) -> None:
    for line in parsed.report.lines:
        if line.number in parsed.report.answers:
            answer = " ".join(parsed.report.answers[line.number].split())
            if answer == DROP_THE_REST:
                _drop_from(parsed, line)
                return
            _answer(parsed, line, answer)


def _drop_from(parsed: ParsedList, first: SourceLine) -> None:
    """Leave out a line and all that follow it."""
    for line in parsed.report.lines[parsed.report.lines.index(first) :]:
        _answer(parsed, line, DROP)


def _answer(parsed: ParsedList, line: SourceLine, answer: str) -> None:
    """Replace what a line gave by an exact reading, by nothing, or by a retyped line."""
    exact = exact_mentions(answer, line, parsed)
    owner = next((each for each in parsed.mentions if line in each.lines), None)
    head = owner.line if owner and exact else line  # A reading's key stands for the whole passage.
    replaced = [each for each in parsed.mentions if each.line is head]
    position = sum(each.line.number < head.number for each in parsed.mentions)
    parts = [part for mention in replaced for part in mention.lines]
    _forget(parsed, line)
    parsed.mentions = [each for each in parsed.mentions if each not in replaced]
    if not exact and answer != DROP:
        _reread(parsed, line, answer, position, replaced)
        return
    for part in parts:
        _forget(parsed, part)
        part.role = Role.GEAR if exact else Role.NOISE
    for mention in exact:
        mention.line = head
    parsed.mentions[position:position] = exact
    if not exact:
        line.note("exchange.dropped")


def _forget(parsed: ParsedList, line: SourceLine) -> None:
    """Remove all that a line has added, except the units that it names."""
    line.role = Role.NOISE
    line.doubts.clear()
    for sums in (parsed.totals, parsed.model_counts):
        sums[:] = [each for each in sums if each.line is not line]
    parsed.named_formations = [each for each in parsed.named_formations if each.line is not line]
    parsed.exported_formations = [each for each in parsed.exported_formations if each[0] is not line]
    for mention in parsed.mentions:
        mention.phrases = [phrase for phrase in mention.phrases if phrase.line is not line]
        mention.subgroups = [subgroup for subgroup in mention.subgroups if subgroup.line is not line]


def _reread(
    parsed: ParsedList, line: SourceLine, answer: str, position: int, replaced: list[Mention]
) -> None:
    """Read a retyped line in the place of the mentions that it replaces."""
    line.text, line.role, line.notes = answer, Role.UNREAD, []
    below, parsed.mentions = parsed.mentions[position:], parsed.mentions[:position]
    reader = PostReader(parsed, parts_of(TextLine(line, answer), parsed.lexicon))
    reader.above = parsed.mentions[-1] if parsed.mentions and not replaced else None
    parsed.heading = next((each.heading for each in (*replaced, *parsed.mentions[-1:])), ())
    reader.read_all()
    if replaced and len(parsed.mentions) > position:  # The gear on the lines below stays with the unit.
        parsed.mentions[-1].phrases += replaced[-1].phrases
        parsed.mentions[-1].subgroups += replaced[-1].subgroups
    parsed.mentions += below

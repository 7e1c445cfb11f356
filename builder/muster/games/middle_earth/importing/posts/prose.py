"""Reads the units that a sentence or a heading names, once the list around them is known."""

from dataclasses import replace
from itertools import takewhile

from muster.games.middle_earth.importing.parsed import Mention
from muster.games.middle_earth.importing.posts.clause_facts import LineSoFar
from muster.games.middle_earth.importing.posts.clauses import without_remarks
from muster.games.middle_earth.importing.posts.grammar import read_units
from muster.games.middle_earth.importing.posts.lines import PostLine
from muster.games.middle_earth.importing.posts.unlisted import ListedUnits
from muster.games.middle_earth.importing.words.names import matched_name
from muster.games.middle_earth.importing.words.tokens import TokenKind, has_word, typed_text
from muster.games.middle_earth.importing.words.vocabulary import first_rule, is_worded_as
from muster.importing.report import Role

_FEW_WORDS = 7  # So short a line that starts with a name may be a unit's, whatever its other words.


def read_heading(line: PostLine, listed: ListedUnits) -> None:
    """Read a unit that only a heading names, as in "Lurtz's warband". It is taken if warriors follow."""
    source, parsed = line.typed.source, listed.parsed
    above = [each for each in parsed.mentions if each.line.number < source.number]
    below = parsed.mentions[len(above) : len(above) + 1]
    is_over_troops = any(not each.name.is_hero for each in below)
    # Warriors who start a warband need a leader, whom the heading alone can give.
    lacks_leader = any(each.is_troop for each in below) and not any(each.name.is_hero for each in above[-1:])
    is_warband = has_word(line.tokens, "warbands")
    units = [(each, each.unit) for each in line.clauses if each.unit and each.words[0] in line.own_words]
    for clause, name in units:
        is_leader, is_lacking = lacks_leader and is_warband and name.is_hero, listed.lacks(clause, line)
        if not (is_lacking or (is_leader and not name.persons)):
            continue
        gear = [each for each in line.clauses[line.clauses.index(clause) + 1 :] if each.is_gear]
        # A heading's figures are its whole warband's.
        clauses = [replace(each, figures=[]) for each in (clause, *(gear if len(units) == 1 else ()))]
        for mention in read_units(LineSoFar(parsed, source, clauses)):
            mention.is_left_out = not (is_over_troops and (name.is_hero or clause.count))
            is_plain = not line.strays or (name.persons and not gear)
            if not (is_leader and is_lacking and is_plain and len(units) == 1):
                mention.doubt("named-in-heading", typed=str(name))
            parsed.add(mention, is_first=True)
    strangers = [word for word in line.strays if word.text.istitle()]
    if lacks_leader and strangers and not units and (is_warband or line.is_name_alone):
        mention = Mention(source, matched_name(strangers, line.lexicon, 1), is_left_out=True)
        mention.doubt("named-in-heading", typed=typed_text(strangers))
        parsed.add(mention, is_first=True)


def read_sentence(line: PostLine, listed: ListedUnits) -> None:
    """Add the units that a sentence names and the list lacks, and ask unless it plainly lists them."""
    source, parsed, lexicon = line.typed.source, listed.parsed, line.lexicon
    is_sweeping = len(line.words) < 6 and is_worded_as("sweeping", line.typed.text)  # "Que des éclaireurs"
    clauses, remarks = without_remarks(
        line.clauses, lexicon, lambda clause: not is_sweeping and listed.lacks(clause, line), is_prose=True
    )
    around = {each.line.number - source.number for each in parsed.mentions} & {-1, 1}
    signs_of_item = len(around) + bool(line.typed.marker)  # A unit above, one below, and a bullet.
    head = takewhile(lambda token: token.kind is not TokenKind.OPEN, line.tokens)
    is_spoken = has_word(head, "sentence", "greetings")
    remarked = [word for each in remarks for word in lexicon.beyond_factions(each.words)]
    passed = [word for word in remarked if not word.is_everyday]
    named = [each.words[0] for each in remarks if each.gear or each.name]
    name = line.opening_name
    is_name = name and not (name.is_initials or name.persons or name.words[0].filler)
    opens_unit = is_name and lexicon.beyond_factions(line.words[:1]) and not line.words[0].is_in("occasions")
    facts = {
        line.kind: True,
        "list": listed.is_list,
        "units": clauses,
        "counted": any(clause.number and clause.name for clause in clauses),
        "hesitant": "?" in line.typed.text or has_word(line.tokens, "hesitations", "removing"),
        "leading": any(clause.follows(TokenKind.LEADING) for clause in clauses[:1]),
        "passed-words": passed,
        "passed-telling": any(each.number for each in remarks) or set(named) & set(passed),
        "priced": is_worded_as("priced", line.typed.text),
        "like-unit": opens_unit and (line.figures or around) and len(line.words) < _FEW_WORDS,
        "among-units": signs_of_item > (2 if is_spoken else 1),
        "only-these": is_sweeping and any(each.name and each.name.is_plural for each in line.clauses),
    }
    verdict, *questions = first_rule("sentences", facts)
    for question in questions:
        source.doubt(f"middle-earth-formats.{question}")
    is_led, present = any(each.name.is_hero for each in parsed.mentions), parsed.persons
    for mention in read_units(LineSoFar(parsed, source, clauses)):
        if not mention.name.persons & present:
            mention.is_left_out = verdict == "ask" and listed.is_list and (is_led or not mention.name.is_hero)
            parsed.add(mention).line.role = Role.UNIT

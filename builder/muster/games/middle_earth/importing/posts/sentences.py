"""Tells what a sentence does with a name in it: adds it to the list, takes it out, or only wonders."""

from itertools import takewhile

from muster.games.middle_earth.importing.posts.lines import PostLine
from muster.games.middle_earth.importing.words.tokens import Token, TokenKind, has_word


class Sentence:
    """The tokens of one sentence on each side of some words. `before` has the nearest first."""

    def __init__(self, line: PostLine, words: list[Token]) -> None:
        self.lexicon, self.first = line.lexicon, words[0]
        at = next((n for n, token in enumerate(line.tokens) if token is words[0]), 0)
        before, after = reversed(line.tokens[:at]), line.tokens[at + len(words) :]
        self.before = list(takewhile(lambda token: token.kind is not TokenKind.STOP, before))
        self.after = list(takewhile(lambda token: token.kind is not TokenKind.STOP, after))
        self.is_question = any(token.text == "?" for token in after[len(self.after) :][:1])

    def follows(self, *classes: str) -> bool:
        """Say whether a word just before them is in one of these classes of words.toml."""
        return has_word(self.before[:2], *classes)

    @property
    def adds(self) -> bool:
        """Whether they are worded as more of the list: "Je rajoute...", "Et enfin..."."""
        is_after_and = any(token.kind is TokenKind.AND for token in self.before[-1:])
        is_led = [token.kind for token in self.before[:2]] == [TokenKind.NUMBER, TokenKind.LEADING]
        return is_after_and or is_led or has_word(self.before, "adding", "further")

    @property
    def wonders(self) -> bool:
        """Whether they are a mere thought, or the opponent's. Not so in "Contre eux, j'ai Legolas"."""
        near = takewhile(lambda each: not each.is_in("speaker") and each.text != ",", self.before)
        is_unreal = has_word(near, "hesitations", "removing") or has_word(self.after[:1], "conditional")
        is_choice = any(token.kind is TokenKind.OR for token in (*self.before, *self.after))
        return is_unreal or (self.is_question and (is_choice or has_word(self.before, "asking")))

    @property
    def fields_a_hero(self) -> bool:
        """Whether they stand as a hero's name would: "j'ai aussi Grumbar", "Grumbar mène 6 orques"."""
        verbs = [each for each in self.before if not each.is_in("linking") and each.text != ":"][:1]
        following, kinds = self.after[:1], [each.kind for each in (*verbs, *self.after[:1])]
        gear = [each for each in self.after[1:3] if not each.is_article]
        is_equipped = any(each.kind is TokenKind.WITH and not each.is_in("giving") for each in following)
        # A sentence's first word has a capital anyway, so only what follows it can show a name.
        is_name = self.before or any(each.text.istitle() or each.kind is TokenKind.OPEN for each in following)
        has_role = has_word([*self.before, *self.after] if is_name else following, "roles")
        is_bought = any(each.text in ("avec", "with", "on") for each in self.before[:1])
        has_role |= is_bought and any(each.kind is TokenKind.PRICE for each in self.before)
        is_thing = self.first.filler and not has_word(self.before[:1], "roles")  # "au tournoi de Lyon"
        return not is_thing and (
            (has_role and not self.follows("greetings", "occasions"))
            or TokenKind.LEADING in kinds
            or has_word(verbs, "adding", "further", "fielding")
            or any(each.kind is TokenKind.PRICE or each.is_in("joining") for each in following)
            or (is_equipped and self.lexicon.gear_length(gear) > 0)
        )

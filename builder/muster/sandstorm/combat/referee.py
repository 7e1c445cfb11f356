"""Who rolls the dice, and keeps the account of what happened."""

from muster.core.text.language import Message
from muster.sandstorm.combat.dice import Roller


class Referee:
    def __init__(self, dice: Roller, *, quiet: bool = False) -> None:
        self.roll = dice.roll
        self.telling = not quiet
        self.log: list[Message] = []

    def tell(self, key: str, /, **params: object) -> None:
        if self.telling:
            self.log.append(Message(key, **params))

"""Runs `muster campaign` on c.toml."""

from pathlib import Path

from tests.support import list_file, unit, warriors


class Organiser:
    def __init__(self, muster):
        self.muster = muster

    def __call__(self, action, *flags):
        return self.muster("campaign", action, "c.toml", *flags)

    def ok(self, action, *flags):
        return self.muster.ok("campaign", action, "c.toml", *flags)

    def refused(self, action, *flags):
        before = Path("c.toml").read_bytes()
        result = self(action, *flags)
        assert result.code == 2 and Path("c.toml").read_bytes() == before, result.out
        return result.err

    def state(self):
        return self.ok("show", "--json").json

    def army(self, key):
        return next(army for army in self.state()["armies"] if army["id"] == key)

    def pair(self, *flags):
        return self.ok("pair", "--json", *flags).json

    def beat(self, winner, loser, *flags, name=None):
        name = name or f"B{len(self.state()['battles']) + 1}"
        return self.ok("battle", "--name", name, "--winner", winner, "--loser", loser, *flags).out


def good(key, *units, **keys):
    """Worth 60 unless it is given units."""
    return list_file(*units or [warriors(10)], file=f"{key}.toml", name=key.title(), **keys)


def evil(key, *units, **keys):
    """Worth 50 unless it is given units."""
    return list_file(*units or [unit("orc-warrior", count=10)], file=f"{key}.toml", name=key.title(), **keys)

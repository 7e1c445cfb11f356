"""Reads a typed list, and says what came of it in a form that is easy to write by hand."""

from collections import Counter

from muster.games.middle_earth.rules.options import split_count
from muster.importing.sources import ListImport
from tests.support import DATA


def read(text, answers=None):
    job = ListImport()
    report = job.read(text if isinstance(text, bytes) else text.encode(), "post", answers)
    return job.document("post").choices, report


def models_in(choices):
    """How many there are of each kind of model, however the lines are cut."""
    models = Counter()
    for unit in choices.units:
        gear = [key if n == 1 else f"{n}*{key}" for key, n in map(split_count, unit.options)]
        models[unit.profile, *sorted([*gear, *["king"] * unit.king, *["officer"] * unit.officer])] += (
            unit.count
        )
    return models


def models(written):
    """From "1 theoden horse; 6 warrior-of-rohan bow"."""
    expected = Counter()
    for count, profile, *gear in (part.split() for part in written.split(";") if part.strip(" ?\n")):
        expected[profile, *sorted(gear)] += int(count)
    return expected


def posts_in(name):
    """By title: the text, and its answer."""
    parts = (DATA / "posts" / name).read_text(encoding="utf-8").split("\n=== ")[1:]
    return {
        title: tuple(body.split("\n-->\n")) for title, _, body in (part.partition("\n") for part in parts)
    }


def score(posts):
    """How many posts are exact, how many of those need no question, and the titles of those wrong in silence."""
    exact, sure, wrong = 0, 0, []
    for title, (text, answer) in posts:
        choices, report = read(text)
        is_right = models_in(choices) == models(answer)
        exact, sure = exact + is_right, sure + (is_right and not report.doubtful)
        wrong += [] if report.doubtful or (is_right and "?" not in answer) else [title]
    return exact, sure, wrong


if __name__ == "__main__":
    for path in sorted((DATA / "posts").glob("*.txt")):
        posts = posts_in(path.name).items()
        print(
            "{}: of {}, {} exact, {} with no question; wrong in silence: {}".format(
                path.name, len(posts), *score(posts)
            )
        )

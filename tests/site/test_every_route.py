"""A crawl reaches every route and sends every form of the templates, in both games, and on a built site too.

When it names a route or a form that it has not reached, give `club_night` the state in which a page offers it,
or `answers` what its boxes need. Only what no page offers goes in the tables below.
"""

import re
import shutil
from pathlib import Path
from pprint import pformat

import pytest
from jinja2 import FileSystemLoader

from muster.files.links import pack
from muster.files.preferences import remember
from muster.ui.web.application import create_app
from muster.workspace.backups import backup
from muster.workspace.folder import Workspace
from tests.site.crawler import Crawler
from tests.site.hosting import SiteWorker, stored_form
from tests.support import DATA, ROOT, STARTERS, club_file, list_file, opened, write

GAMES = {"middle-earth": ("rohan", "isengard"), "sandstorm": ("militia", "lance")}
TYPED = {"middle-earth": "Théoden\n4 guerriers du Rohan\n3 zzzzzz", "sandstorm": "Fennec\n3 zzzzzz"}
CLUB = {
    "middle-earth": "[profiles.theoden]\npoints = 59\n[figures.advance-at]\nvalue = 10",
    "sandstorm": "[weapons.medium-laser]\nheat = 4",
}
COPIED = {"middle-earth": ("profile", "profiles/lurtz"), "sandstorm": ("design", "designs/fennec")}
RESULT = """format = 1
game = "{game}"
result = "1f9a338dca87163f"
date = "2026-12-25"
campaign = "season"
name = "Two"
outcome = "won"
complete = true
armies = [{{ name = "C", army = "c" }}, {{ name = "D", army = "d" }}]
"""

CAMPAIGN_STEPS = """
start season.toml {season} --club club.toml --upkeep
battle season.toml --name One --winner a --loser b {losses}
start day.toml a.toml b.toml c.toml
retire day.toml c
pair day.toml
battle day.toml --name One --winner b --loser a
"""
LOSSES = {
    "middle-earth": "--lost b:lurtz=1",
    "sandstorm": "--armour a:harmattan:ct=3 --critical a:harmattan:ct-engine --lost a:riflemen=2",
}
TWO_LINKS = [(DATA / "format-1.1" / f"{kind}-link.txt").read_text() for kind in ("list", "result")]
FIRST_PAGES = [
    "/campaigns/season.toml/armies/a/after?step=spending",
    "/campaigns/season.toml/armies/b/after?step=rolls",
    "/campaigns/season.toml/armies/a",
    "/campaigns/season.toml/armies/a/refit/print",  # No link leads there.
    "/campaigns/season.toml",
    "/",
    "/campaigns/day.toml?tab=armies",
    "/campaigns/old.toml",
    "/campaigns/followed.toml/member",
    "/campaigns/invited.toml/member",
]

NEVER_ASKED = {
    "GET static",  # A site serves these three as files.
    "GET look",
    "GET font",
    "POST army.choose_club",  # An army follows its campaign's club.
}
NOT_IN = {"middle-earth": {"GET list.odds", "GET army.odds", "POST playing.roll"}, "sandstorm": set()}
NOT_ON_A_SITE = {"POST sharing.choose_site"}  # It knows its own address.


def club_night(muster, game):
    """Fills the current folder with one of each thing that a page can show. Returns links that others sent."""
    remember("language", "fr")
    list_file(game=game, file="member.toml", units=[], club=club_file(CLUB[game], game).name)
    list_file({COPIED[game][0]: "maison"}, game=game, file="homemade.toml", club="club.toml")
    list_file(game=game, file="stray.toml", units=[], club="absent.toml")
    write("result.toml", RESULT.format(game=game))
    shutil.copy(DATA / "format-1" / "storm-campaign.toml", "old.toml")  # Its catalog has changed since.
    first, second = (STARTERS[name] for name in GAMES[game])
    lists = [shutil.copy(first if key in "ae" else second, f"{key}.toml") for key in "abcde"]
    for steps in CAMPAIGN_STEPS.format(season=" ".join(lists[:4]), losses=LOSSES[game]).strip().splitlines():
        muster.ok("campaign", *steps.split())

    def campaign(steps):
        return muster.ok("campaign", *steps.split()).out.strip()

    def link(steps):
        return campaign(f"{steps} --url https://example.org/")

    for name in ("followed", "invited", "unknown"):  # Other organisers keep these.
        campaign(f"start .away/{name}.toml a.toml b.toml")
    campaign("pair .away/followed.toml")
    campaign(f"receive followed.toml {link('share .away/followed.toml --army a')}")
    campaign("battle followed.toml --name Un --winner a --loser b")
    campaign(f"receive invited.toml {link('share .away/invited.toml --invite')}")
    campaign(f"receive .away/member.toml {link('share season.toml')}")
    campaign("battle .away/member.toml --name Trois --winner c --loser d")
    campaign(f"receive .away/newcomer.toml {link('share season.toml --invite')}")
    campaign("join .away/newcomer.toml e.toml --player Ana")
    posts = ["share .away/unknown.toml", "share .away/unknown.toml --invite"]
    sent = map(link, [*posts, "send .away/member.toml", "send .away/newcomer.toml"])
    return [f"#{pack('result', RESULT.format(game=game))}", *sent]


def answers(game):
    """What to type or choose, by the id or the name of a box, where the page proposes nothing that works."""
    return {
        "language": "fr",
        "list": "e.toml",
        "text": TYPED[game],
        "files": ("entry.txt", TYPED[game].encode()),
        "backup": ("backup.zip", backup(Workspace(Path.cwd()))),
        "site-address": "https://example.org/",
        "points": "10",
        "reason": "Retard",
        "swap-first": "a",
        "swap-second": "b",
        "without": "",
        "hexes": "4",
    }


def explore_all(crawler, game, links):
    """Some forms show only after a series of steps, which `press` takes."""
    explore, press = crawler.explore, crawler.press
    for page in FIRST_PAGES:
        explore(page)
    for link in links:
        explore(f"/links?link={link.partition('#')[2]}")
    press("/campaigns/season.toml?tab=rounds", "read-chat", text=links[-1])
    press("/campaigns/day.toml/battle?a=a&b=b", "record", "replace")  # Its table has another result.
    explore(press("/import", "read", text=" ".join(TWO_LINKS), files=None))
    press("/import", "read", "name", name="Autre")  # Keeping the list, which comes first, ends its review.
    explore(press("/campaigns/season.toml?tab=rounds", "pair"))
    press("/campaigns/season.toml/armies/b/refit?pane=settings", "list-name", name="Autre")
    explore("/campaigns/season.toml/armies/b")
    own_entry = press(f"/clubs/club.toml/{COPIED[game][1]}", "copy-entry", **{"copy-name": "Maison"})
    explore(press(own_entry, "forget"))
    explore(press("/clubs/club.toml", "discard", "confirm"))
    sheet = press("/", "play-b", "next-turn")
    explore(press("/", "play-b"))  # It now offers to resume.
    if game == "sandstorm":
        explore(
            press(sheet, "to-turn", "choose-scenario", scenario="the-breakthrough")
        )  # It has an attacker.
        explore(press(sheet, "to-turn", "own-dice", "to-own", "impacts-9"))
    explore(press(press("/", "play-c"), "to-end", "finish"))


class FlaskApp:
    """The application in this process, on the current folder."""

    def __init__(self):
        self._client = create_app(Path.cwd()).test_client()

    def send(self, method, path, body, content_type, page):
        headers = {"Referer": f"http://localhost{page}"}
        answer = self._client.open(
            path, method=method, data=body, content_type=content_type, headers=headers, follow_redirects=True
        )
        is_text = answer.mimetype.startswith("text/")
        return (
            answer.status_code,
            answer.request.url.removeprefix("http://localhost"),
            answer.text if is_text else "",
        )

    def files(self):
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def put_back(self, files):
        now = self.files()
        for path in now.keys() - files.keys():
            path.unlink()
        for path, data in files.items() - now.items():
            write(path, data)


def crawled(app, game, links):
    foreign = [
        *(GAMES.keys() - {game}),
        *(key for key, path in STARTERS.items() if opened(path).game.id != game),
    ]
    avoid = f"/({'|'.join(foreign)})\\b|longer="  # The longer odds are the same page, after many more games.
    crawler = Crawler(app, create_app(Path.cwd()), answers(game), avoid)
    explore_all(crawler, game, links)
    return crawler


@pytest.fixture
def forms(monkeypatch):
    """Where each form is written. From now on, each also says so in its tag."""
    read = FileSystemLoader.get_source

    def marked(text, path):
        place = Path(path).relative_to(ROOT).as_posix()
        lines = enumerate(text.split("\n"), 1)
        return "\n".join(line.replace("<form", f'<form data-source="{place}:{n}"') for n, line in lines)

    def get_source(loader, environment, name):
        text, path, is_current = read(loader, environment, name)
        return marked(text, path), path, is_current

    monkeypatch.setattr(FileSystemLoader, "get_source", get_source)
    templates = [*ROOT.glob("templates/web/**/*.html"), *ROOT.glob("builder/**/*.html")]
    texts = (marked(path.read_text(encoding="utf-8"), path) for path in templates)
    return {place for text in texts for place in re.findall(r'data-source="([^"]+)"', text)}


def routes_missed(crawler):
    """Each with the words of its last refusal, if it was tried at all."""
    rules = create_app(Path.cwd()).url_map.iter_rules()
    routes = {f"{method} {rule.endpoint}" for rule in rules for method in rule.methods & {"GET", "POST"}}
    return {route: crawler.refusals.get(route) for route in routes - crawler.reached - NEVER_ASKED}


def forms_sent(crawler):
    return {place for place, kinds in crawler.kinds_by_source.items() if kinds & crawler.reached}


def test_every_route_and_every_form_works(muster, forms, tmp_path, monkeypatch):
    sent, missed = set(), {}
    for game in GAMES:
        (tmp_path / game).mkdir()
        monkeypatch.chdir(tmp_path / game)
        monkeypatch.setenv("MUSTER_HOME", str(tmp_path / game / ".home"))
        crawler = crawled(FlaskApp(), game, club_night(muster, game))
        missed[game] = routes_missed(crawler)
        sent |= forms_sent(crawler)
    expected = {game: dict.fromkeys(routes) for game, routes in NOT_IN.items()}
    assert (missed, forms - sent) == (expected, set()), pformat((missed, forms - sent))


@pytest.mark.site
@pytest.mark.parametrize("game", GAMES)
def test_they_all_work_on_the_site(muster, chromium, host, game):
    """The same crawl, from the same files. It fails at the first page or form that the site cannot serve."""
    links = club_night(muster, game)
    with chromium.new_context() as context:
        site = SiteWorker(context.new_page(), host)
        site.put_back(stored_form(Path()))
        on_site = crawled(site, game, links)
    assert routes_missed(on_site) == dict.fromkeys(NOT_IN[game] | NOT_ON_A_SITE)

"""Files that stand at the limits of docs/limits.md, and the commands to run on them."""

import contextlib
import io
import zipfile
from itertools import count, cycle, islice
from pathlib import Path

from muster import limits
from muster.campaign.armies.refits import RefitArmy
from muster.campaign.battles.commands import RecordBattle
from muster.campaign.storage import ledger
from muster.files.toml_writer import write_table
from muster.games.middle_earth.rules.catalog import shipped_catalog
from muster.ui.cli.main import run
from tests.bench.workloads import MECHS, append
from tests.support import JACKAL, STARTERS, club_file, force_file, king, list_file, opened, part, unit, write

LISTS = ["lines", "models", "formations", "mechs", "arsenals"]
ON_A_LIST = [
    "check {}.toml --explain",
    "advise {}.toml",
    "export {}.toml --as markdown",
    "new new.toml --from {}.toml",
    "print {}.toml --only roster,reference",
    "print {}-printed.toml",
    "print {0}-matched.toml --versus {0}-matched.toml",
    "campaign start new.toml {}.toml",
]
CAMPAIGNS = ["battles", "refits", "armies", "hosts", "lances", "regiments"]
ON_A_CAMPAIGN = [
    "campaign show {}.toml",
    "campaign history {}.toml",
    "campaign print {}.toml",
    "campaign battle {}.toml --name Last --winner a0 --loser a1",
    "campaign correct {}.toml --name B0 --draw a0 a1",
    "campaign edit {0}.toml a0 --from {0}/a0.toml",
    "campaign undo {}.toml",
]
COMMANDS = [
    *(command.format(name) for name in LISTS for command in ON_A_LIST),
    *(command.format(name) for name in CAMPAIGNS for command in ON_A_CAMPAIGN),
    "campaign pair entrants.toml",
    "campaign print rounds.toml --pairings",
    "simulate companies.toml companies.toml",
    "simulate mech.toml mech.toml",
    "check lines.toml --club profiles.toml",
    "catalog --club profiles.toml",
    "catalog export profiles --club profiles.toml",
    "print --reference middle-earth --club wordings.toml",
    "catalog import rows.csv --table reference --club new.toml --yes",
    "catalog import prices.csv --table profiles --club profiles.toml --yes",
    "import typed.txt -o new.toml",
    "!import prose.txt -o new.toml",
    "import slips.txt -o new.toml",
    "import list.csv -o new.toml",
    "import roster.rosz -o new.toml",
    "!import objects.json -o new.toml",
    "!check errors.toml",
    "!check fractions.toml",
]


def filled(pieces, size):
    """As many of the pieces as fit in that many bytes."""
    taken = []
    for piece in pieces:
        size -= len(piece.encode())
        if size < 0:
            break
        taken.append(piece)
    return taken


def lists():
    profiles = list(shipped_catalog().profiles)
    lines = [unit(key, count=limits.MODELS // limits.UNITS) for key in islice(cycle(profiles), limits.UNITS)]
    list_file(*lines, file="lines.toml", limit=limits.NUMBER, rules=["archery", "magic"])
    crowds = [unit("warrior-of-rohan", "shield", count=limits.COUNT)] * (limits.MODELS // limits.COUNT - 1)
    list_file(king(officer=True), *crowds, file="models.toml", limit=limits.NUMBER)
    ranks, formations = [], []
    for n in range(limits.ITEMS):
        ranks += [
            unit("captain-of-rohan", id=f"o{n}", officer=True),
            unit("warrior-of-rohan", "shield", id=f"w{n}", count=24),
        ]
        formations.append({"kind": "square", "officer": f"o{n}", "members": {f"o{n}": 1, f"w{n}": 24}})
    list_file(*ranks, formations=formations, file="formations.toml")
    club_file(
        "".join(f'[profiles.{key}]\npoints = "1/{10**27 + n}"\n' for n, key in enumerate(profiles)),
        file="long.toml",
    )
    list_file(*lines, file="fractions.toml", club="long.toml")
    force_file(*({"design": key} for key in islice(cycle(MECHS), limits.UNITS)), file="mechs.toml")
    arsenal = JACKAL | {"tons": 100, "walk": 3, "equipment": [part("medium-laser", "ct")] * limits.ITEMS}
    force_file(*[arsenal] * (limits.FILE_BYTES // (len(write_table(arsenal)) + 200)), file="arsenals.toml")
    for name in LISTS:
        head, *units = Path(f"{name}.toml").read_text(encoding="utf-8").split("[[units]]")
        for use, most in (("printed", limits.PRINTED_UNITS), ("matched", limits.MATCHED_UNITS)):
            write(f"{name}-{use}.toml", "[[units]]".join([head, *units[:most]]))
    force_file({"design": "haboob"}, file="mech.toml")
    force_file(*({"design": key} for key in islice(cycle(MECHS), 150)), file="companies.toml")
    write("errors.toml", 'format = 1\ngame = "middle-earth"\n' + "[[units]]\nprofil = 1,5 x\n" * 39_000)


def clubs():
    profiles, room = shipped_catalog().profiles, limits.FILE_BYTES - 20_000
    copies = (
        write_table(profile.stored() | {"name": f"{key} {n}", "aliases": []}, f"[profiles.{key}-{n}]")
        for n in count(10)
        for key, profile in profiles.items()
    )
    club_file("".join(filled(copies, room)), file="profiles.toml")
    text = ("All the models may do so. " * 200)[: limits.WORDING_LENGTH]
    rules = (f'[reference.own-{n}]\nname = "Own {n}"\ngroup = "optional"\ntext = "{text}"\n' for n in count())
    club_file("".join(filled(rules, room)), file="wordings.toml")
    write("prices.csv", "id,points\n" + "".join(f"{key}-10,{900 + n}\n" for n, key in enumerate(profiles)))
    rows = (f"own-{n},Own {n},optional,All the models may do so.\n" for n in count())
    write("rows.csv", "id,name,group,text\n" + "".join(islice(rows, limits.TEXT_LINES - 1)))


def imports():
    typed = ["5 cavaliers dont 2 avec javelots et 1 bannière", "Capitane du Rohan à cheval : 55 pts"]
    write(
        "typed.txt",
        "".join(f"{line}\nremarque {n}\n" for n, line in zip(range(limits.UNITS // 3), cycle(typed))),
    )
    prose = (f"gurrier{n} avec {' et '.join(f'boclier{n}x{m}' for m in range(55))}\n" for n in count())
    write("prose.txt", "Théoden\n" + "".join(islice(prose, limits.TEXT_LINES - 1)))
    slips = (f"gurrier avec {' et '.join(['boclier', 'lnace'] * 45)} {n}\n" for n in count())
    write("slips.txt", "Théoden\n" + "".join(islice(slips, limits.TEXT_LENGTH // limits.LINE_LENGTH)))
    rows = (f"2,Guerier du Rohan{n},Bouclier\n" for n in range(limits.UNITS - 1))
    write("list.csv", "Count,Profile,Options\n" + "".join(rows))
    write("objects.json", '{"warbands": [' + "{}," * (limits.IMPORT_BYTES // 3 - 10) + "{}]}")
    model = '<selection name="Warrior of Rohan" type="model" number="1"><rules>{}</rules></selection>'
    rules = f'<rule name="{"x" * 85}"/>' * (limits.UNPACKED_BYTES // 100 // 500 - 10)
    with zipfile.ZipFile("roster.rosz", "w", zipfile.ZIP_DEFLATED) as archive:
        force = f"<force><selections>{model.format(rules) * 500}</selections></force>"
        archive.writestr("a.ros", f'<roster gameSystemName="Middle-Earth"><forces>{force}</forces></roster>')


def campaign(name, source, armies, refit_every=None):
    """As full as it can be and still take one more event."""
    paths = [write(f"{name}/a{n}.toml", Path(source).read_bytes()) for n in range(armies)]
    assert run(["campaign", "start", f"{name}.toml", *map(str, paths)]) in (0, 1)
    state, text = ledger.open_campaign(Path(f"{name}.toml")), Path(f"{name}.toml").read_text(encoding="utf-8")
    pairs = [([f"a{n}"], [f"a{n + 1}"]) for n in range(min(armies, 12) - 1)]
    battles = [ledger.event_text(RecordBattle("B", pair).event(state), {}) for pair in pairs]
    refit = ledger.event_text(RefitArmy("a0", opened(paths[0])).event(state), {})
    events = (
        refit if refit_every and n % refit_every == 1 else battle.replace('"B"', f'"B{n}"')
        for n, battle in enumerate(cycle(battles))
    )
    lines = 2 * len(state.armies["a0"].choices.units)
    most = min(limits.CAMPAIGN_EVENTS, limits.CAMPAIGN_LINES_FIELDED // lines) - 2
    added = filled(islice(events, most), limits.CAMPAIGN_GROWTH_BYTES - len((text + refit).encode()) - 500)
    write(
        f"{name}.toml",
        text.replace("event_count = 1\n", f"event_count = {1 + len(added)}\n") + "".join(added),
    )


def tournament():
    paths = [f"armies/a{n}.toml" for n in range(limits.PAIRED_ARMIES)]
    assert run(["campaign", "start", "entrants.toml", *paths]) == 0
    for _ in range(4):
        run(["campaign", "pair", "entrants.toml"])
        state, text = ledger.open_campaign(Path("entrants.toml")), Path("entrants.toml").read_text("utf-8")
        write("rounds.toml", text)
        pairs = [table.armies for table in state.rounds[-1].tables]
        events = [RecordBattle(f"{len(state.rounds)} {a}", [[a], [b]]).event(state) for a, b in pairs]
        append("entrants.toml", events)


def prepare():
    with contextlib.redirect_stdout(io.StringIO()):
        lists()
        clubs()
        imports()
        campaign("battles", STARTERS["rohan"], armies=12)
        campaign("refits", STARTERS["rohan"], armies=12, refit_every=2)
        campaign("armies", STARTERS["rohan"], armies=limits.CAMPAIGN_ARMIES, refit_every=5)
        campaign("hosts", "lines.toml", armies=20)
        campaign("lances", STARTERS["lance"], armies=12)
        campaign("regiments", "mechs.toml", armies=2)
        tournament()

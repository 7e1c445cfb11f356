"""`muster export`, `advise` and `simulate`, which report on a list."""

from argparse import Namespace

from muster.exporting.markup import export_text, write_export
from muster.lists import reports
from muster.lists.loading import open_list
from muster.play import simulation
from muster.text.language import t
from muster.ui import console
from muster.ui.cli.questions import may_overwrite


def export_list(options: Namespace) -> int:
    document = open_list(options.file, options.club)
    text = export_text(document, options.style)
    if options.output:
        overwrite = may_overwrite(options, options.output)
        write_export(options.output, text, options.style, overwrite=overwrite)
        console.say(t("cli.written", path=options.output))
    else:
        console.say_document(text, for_spreadsheet=options.style == "csv")
    return console.exit_code(legal=document.assess().legal)


def advise(options: Namespace) -> int:
    document = open_list(options.file, options.club)
    if options.json:
        console.say_json({"file": str(options.file), **reports.advice_json(document)})
    else:
        console.say(*reports.advice_lines(document))
    return console.exit_code(legal=document.assess().legal)


def simulate(options: Namespace) -> int:
    paths = (options.first, options.second)
    first, second = (open_list(path, options.club).assess() for path in paths)
    for path, army in zip(paths, (first, second), strict=True):
        console.complain(finding.at(str(path)) for finding in army.cautions)
    if first.game == second.game and first.club != second.club:
        console.warn(t("simulation.other-club"))
    with console.progress(t("simulation.fighting")) as step:
        result = simulation.simulate(first, second, options.games, options.seed, step)
    if options.json:
        console.say_json(simulation.simulation_json(result))
    else:
        console.say(*simulation.simulation_lines(result))
    return console.exit_code(legal=first.legal and second.legal)

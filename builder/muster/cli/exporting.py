"""`muster export`."""

from argparse import Namespace

from muster import console
from muster.app.exporting import export_text, write_export
from muster.app.lists import open_list
from muster.cli.overwriting import may_overwrite
from muster.core.text.language import t


def export_list(options: Namespace) -> int:
    document = open_list(options.file, options.club)
    text = export_text(document, options.style)
    if options.output:
        write_export(
            options.output, text, options.style, overwrite=may_overwrite(options.output, force=options.force)
        )
        console.say(t("cli.written", path=options.output))
    else:
        console.say_document(text, for_spreadsheet=options.style == "csv")
    return console.exit_code(legal=document.assess().legal)

from muster.paper.blocks import paragraph
from muster.paper.pages import titled
from muster.paper.printer import Printer
from muster.paper.roster import roster_head


def rules(catalog, paper):
    return [titled("Rules", paper, paragraph("The higher die wins.", paper.width))]


PRINTER = Printer(
    footnote="Skirmish",
    roster=lambda army, paper: roster_head(army, paper.width),
    reference=lambda army, opponent, paper: rules(None, paper),
    whole_reference=rules,
    result_slip=lambda army, width: paragraph("Coins taken", width),
)

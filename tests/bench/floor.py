"""The baseline: the least that argparse, pydantic and ReportLab can cost.

With no argument it validates one record and prints it. With a number it then draws that
many pages, each of 600 pips and 200 strings in two fonts.
"""

import argparse  # noqa: F401
import io
import sys

import pydantic


class Line(pydantic.BaseModel):
    label: str
    cost: int


def draw(pages):
    import font_source_sans_pro
    from reportlab import rl_config
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen import canvas

    rl_config.useA85 = 0
    faces = ("SourceSansPro", "SourceSansProBold")
    for face in faces:
        registerFont(TTFont(face, font_source_sans_pro.font_files_ttf[face]))
    pdf = canvas.Canvas(io.BytesIO(), initialFontName=faces[0])
    pdf.beginForm("dot", -5, -5, 5, 5)
    pdf.circle(0, 0, 3.5)
    pdf.endForm()
    for page in range(pages):
        for row, column in (divmod(n, 25) for n in range(600)):
            pdf.saveState()
            pdf.translate(50 + 19.1 * column, 410 + 16.3 * row)
            pdf.doForm("dot")
            pdf.restoreState()
        for block in range(10):
            pdf.setFont(faces[block % 2], 7)
            for n in range(20):
                pdf.drawString(40 + 130 * (n % 4), 30 + 37 * block + 7 * (n // 4), f"Autocanon {n} / {page}")
        pdf.showPage()
    pdf.save()


if __name__ == "__main__":
    line = Line(label="Éomer", cost=75)
    print(line.label, line.cost)
    if sys.argv[1:]:
        draw(int(sys.argv[1]))

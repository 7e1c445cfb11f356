from fractions import Fraction

import pytest

import muster
from tests.support import club_file, pdf_text, shield_wall, write


def test_the_public_names():
    assert muster.__all__ == [
        "ArmyList",
        "Assessment",
        "Finding",
        "MusterError",
        "ReceiptLine",
        "Unit",
        "assess",
        "load",
        "print_pdf",
    ]
    assert all(getattr(muster, name) for name in muster.__all__)


def test_load_assess_and_print():
    army = muster.load(str(shield_wall()), club=club_file("limit = 200"))
    result = muster.assess(army, lang="fr")
    assert (result.total, result.limit, result.legal) == (Fraction(2747, 12), 200, False)
    assert result.units[1].receipt[-1] == muster.ReceiptLine(
        label="Règle des Rois, Théoden", amount=Fraction(-7, 4), origin="text"
    )
    assert [finding.code for finding in result.findings] == ["over-limit", "club-wins"]
    assert muster.print_pdf(army, "a.pdf", paper="letter", units="in", only=["sheets"], versus=army) == ()
    assert "Record sheet" in pdf_text("a.pdf")


def test_the_pdf_has_the_scenario_that_the_command_prints():
    muster.print_pdf(muster.load(shield_wall()), "a.pdf", only="reference")
    assert "Pitched battle" in pdf_text("a.pdf")


def test_errors_are_values_in_the_language_asked():
    with pytest.raises(muster.MusterError, match="ce fichier est vide") as caught:
        muster.load(write("a.toml", ""), lang="fr")
    assert caught.value.findings[0].code == "empty"
    with pytest.raises(ValueError, match="a4, letter"):
        muster.print_pdf(muster.load(shield_wall()), "a.pdf", paper="a3")

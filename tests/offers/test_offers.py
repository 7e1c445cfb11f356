"""An offer allows the same values from flags, from the questionnaire and from a form."""

import json

import pytest
from flask import render_template_string

from muster.offers import (
    Alternative,
    AmountField,
    CountsField,
    Offer,
    OneOfField,
    SeveralOfField,
    TextField,
    WholeField,
    YesNoField,
)
from muster.text.findings import MusterError
from muster.text.language import Name
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.offers import ask_offer
from muster.ui.terminal.prompts.question import Back
from muster.ui.web.application import create_app
from muster.ui.web.forms import posted_result
from tests.scripted import Script

SHIPS = [Alternative("boat", Name("Boat", "Barque")), Alternative("galley", Name("Galley", "Galère"))]
CARGO = [Alternative("salt", "Salt"), Alternative("wine", "Wine")]


def voyage_fields(values):
    yield OneOfField("ship", "Ship", alternatives=SHIPS, default="boat")
    yield WholeField("oars", "Oars", default=2, low=2, high=4 if values["ship"] == "boat" else 40)
    yield AmountField("purse", "Purse")
    yield TextField("name", "Name", default="Gull")
    yield YesNoField("armed", "Armed", default=True)
    yield SeveralOfField("cargo", "Cargo", alternatives=CARGO, default=["salt"])
    crew = [WholeField("men", "Men", default=1, high=9), WholeField("cook", "Cook", high=1)]
    yield CountsField("crew", "Crew", rows=crew, most=5)


VOYAGE = Offer("sail", "Voyage", dict, voyage_fields, verb="Sail")
FILLED = {
    "ship": "galley",
    "oars": 30,
    "purse": "9/2",
    "name": "",
    "armed": False,
    "cargo": [],
    "crew": {"men": 4, "cook": 1},
}


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path, "en")


def test_values_are_plain_data_that_read_back():
    assert VOYAGE.result(**json.loads(json.dumps(FILLED))) == FILLED


def test_a_field_that_is_not_given_takes_its_default():
    usual = {"ship": "boat", "oars": 2, "purse": 0, "name": "Gull", "armed": True, "cargo": ["salt"]}
    assert VOYAGE.result() == usual | {"crew": {"men": 1}}


def test_an_alternative_is_found_by_its_name_in_either_language():
    assert VOYAGE.result(ship="GALERE")["ship"] == "galley"


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"oars": "30"}, "Oars: Type a whole number from 2 to 4."),
        ({"oars": ""}, "Oars: Type a whole number from 2 to 4."),
        ({"ship": "galey"}, "Ship: .*galley"),
        ({"purse": "-3"}, "Purse: "),
        ({"cargo": ["salt", "gold"]}, "Cargo: .*gold"),
        ({"crew": {"men": 5, "cook": 1}}, "Crew: That makes 6, and the most is 5."),
        ({"crew": {"cook": 2}}, "Cook: Type a whole number from 0 to 1."),
        ({"crew": {"cat": 1}}, "does not apply here: cat"),
        ({"sails": 2}, "does not apply here: sails"),
    ],
)
def test_a_refusal_names_the_field(given, said):
    with pytest.raises(MusterError, match=said):
        VOYAGE.result(**given)


def test_an_offer_that_is_not_allowed_gives_its_reason():
    with pytest.raises(MusterError, match="The port is closed"):
        VOYAGE.changed(refused="The port is closed").result()


def test_the_questionnaire_asks_each_field_and_goes_back():
    answers = ["boat", Back, "gal", "30", "4,5", "-", "no", "salt", "done", "4", "1"]
    ask = Asker(Script(answers))
    assert ask.flow(lambda: ask_offer(ask, VOYAGE)) == FILLED


def test_a_form_is_drawn_and_read(app):
    page = '{% from "offers.html" import offer_form %}{% call offer_form(offer) %}{% endcall %}'
    with app.test_request_context():
        html = render_template_string(page, offer=VOYAGE)
    assert 'name="oars" value="2" min="2" max="4"' in html and 'name="crew.cook"' in html
    form = {"offer": "sail", "ship": "galley", "oars": "30", "purse": "4,5", "name": " ", "armed": "0"}
    form |= {"cargo": "", "crew.men": "4", "crew.cook": ["0", "1"]}
    with app.test_request_context(method="POST", data=form):
        assert posted_result([VOYAGE]) == FILLED


def test_a_form_for_what_is_no_longer_offered_is_refused(app):
    with (
        app.test_request_context(method="POST", data={"offer": "row"}),
        pytest.raises(MusterError, match="no longer possible"),
    ):
        posted_result([VOYAGE])

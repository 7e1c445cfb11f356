"""The browser's review of an import loses nothing that was pasted, typed or answered."""

from datetime import date
from pathlib import Path

import pytest

from muster.files.preferences import home
from tests.support import opened, write
from tests.web.client import Client

POST = "12 Warriors of Rohan\n3 zzzzzz"


@pytest.fixture
def client():
    client = Client(Path())
    yield client
    client.close()


def test_a_typed_name_outlives_an_answer(client):
    review = client.post("/import", text=POST).path
    client.post(f"{review}/name", name="Westfold")
    assert 'value="Westfold"' in client.post(review, source=0, line=2, answer="").html


def test_the_top_of_the_review_leads_to_the_first_question_and_then_to_the_list(client):
    review = client.post("/import", text=POST)
    assert 'href="#source-0-2">1 imported line to settle' in review.html
    assert 'href="#result-title"' in client.post(review.path, source=0, line=2, answer="").html


def test_an_answer_can_be_changed(client):
    review = client.post("/import", text=POST).path
    assert "Change my answer" in client.post(review, source=0, line=2, answer="3 Riders of Rohan").text
    assert "3 zzzzzz" in client.post(review, source=0, line=2).text
    client.post(review, source=0, line=2, answer="Eomer")
    client.post(f"{review}/keep", name="Host")
    assert [unit.profile for unit in opened("host.toml").choices.units] == ["warrior-of-rohan", "eomer"]


def test_the_pasted_text_is_there_on_going_back_until_the_list_is_kept(client):
    review = client.post("/import", text=POST).path
    assert "3 zzzzzz" in client.get("/import").text
    client.post(f"{review}/keep")
    assert "3 zzzzzz" not in client.get("/import").text


def test_the_same_text_read_again_keeps_its_answers(client):
    review = client.post("/import", text=POST).path
    client.post(review, source=0, line=2, answer="3 Riders of Rohan")
    assert "Change my answer" in client.post("/import", text=POST).text
    assert "Change my answer" not in client.post("/import", text=f"{POST}\nEomer").text


def test_an_answer_that_leaves_no_unit_is_refused_and_the_review_stays(client):
    review = client.post("/import", text="Gandalf").path
    assert client.post(review, source=0, line=1, answer="").refusal
    assert "Gandalf the White" in client.get(review).text


def test_the_text_its_answers_and_its_name_outlive_a_restart(client):
    """The site starts anew whenever the phone reloads its tab."""
    review = client.post("/import", text=f"{POST}\nÉomer").path
    client.post(review, source=0, line=2, answer="3 Riders of Rohan")
    client.post(f"{review}/name", name="Westfold")
    restarted = Client(Path())
    assert "3 zzzzzz" in restarted.get("/import").text
    restarted.get(review)
    restarted.post(f"{review}/keep", name="Westfold")
    restarted.close()
    assert [unit.count for unit in opened("westfold.toml").choices.units] == [12, 3, 1]
    assert b"sources" not in (home() / "imports.json").read_bytes()


def test_an_import_of_long_ago_is_forgotten(client):
    client.post("/import", text=POST)
    store = home() / "imports.json"
    write(store, store.read_text(encoding="utf-8").replace(date.today().isoformat(), "2020-01-01"))
    restarted = Client(Path())
    restarted.post("/import", text="Eomer")
    restarted.close()
    assert "Eomer" in store.read_text(encoding="utf-8") and "zzzzzz" not in store.read_text(encoding="utf-8")


def test_a_damaged_store_of_imports_is_as_good_as_none(client):
    write(home() / "imports.json", '{"a": {"sources": 3')
    assert "3 zzzzzz" in client.post("/import", text=POST).text


def test_going_back_to_a_kept_import_offers_no_second_copy(client):
    review = client.post("/import", text=POST).path
    client.post(f"{review}/keep")
    page = client.get(review)
    assert page.path == "/import" and "was finished" in page.text

import io
import zipfile

import pytest

from annotation.documents import Document
from annotation.formats.writing import Format, export
from docsep_app.models import Job, Work
from docsep_app.services import assignments, suggestions
from docsep_app.services.uploaded_work import import_document
from tests.builders import story
from tests.docsep_app.conftest import configure, run_jobs, settle


@pytest.fixture
def helped(cast, monkeypatch):
    """Ana and Ben have a new story, and the project has a tagger. Models run in this process, which is quicker."""
    monkeypatch.setattr(suggestions, "call_in_child", lambda call, *_: call.answer())
    cast.admin.upload(cast.project, export([story(number) for number in range(6)], Format.BRAT).files)
    hand_out(cast, "new", story(50).text)
    cast.admin.send(f"{cast.at_project}/suggesters/", {"layer": "spans", "preset": "smoke"})
    run_jobs()
    configure(cast, suggestions=True)
    return cast


def hand_out(cast, name, text):
    import_document(cast.project, cast.admin.user, Document(name, text))
    cast.document = cast.project.documents.get(name=name)
    cast.at_document = f"/api/documents/{cast.document.pk}"
    assignments.assign(cast.project, [cast.document.pk], [cast.ana.user.pk, cast.ben.user.pk])
    for person in (cast.ana, cast.ben):
        person.work = cast.document.works.get(annotator=person.user).pk


def ask(person):
    person.send(at := f"/api/work/{person.work}/suggestions/")
    run_jobs()
    return person.get(at).json()


def accept(person, offer):
    text = person.opened()["text"]
    spans = (found["span"] for found in offer["spans"])
    changes = [{"item": "span", "before": None, "after": s, "quote": text[slice(*s["fragments"][0])]} for s in spans]
    changes += [{"item": "link", "before": None, "after": found["link"]} for found in offer["links"]]
    assert person.edit(*changes).status_code == 200


def test_accepted_suggestions_are_told_of_in_gold_agreement_and_the_card(helped):
    cast = helped
    for person in (cast.ana, cast.ben):
        offer = ask(person)
        assert (len(offer["spans"]), person.opened()["spans"]) == (12, [])
        accept(person, offer)
        assert ask(person)["spans"] == []
        person.finish()
    use = {"stage": "all", "documents": ["new"], "accepted": 24}
    assert cast.judge.get(f"{cast.at_project}/agreement/").json()["suggestions"] == [use]
    sources = cast.judge.get(f"/api/work/{settle(cast)['work']}/sources/").json()["spans"]
    assert [source["suggested"] for source in sources.values()] == [True] * 12
    dataset = cast.admin.send(f"{cast.at_project}/datasets/", {"max_per_document": 5}).json()["id"]
    run_jobs()
    card = zipfile.ZipFile(io.BytesIO(cast.admin.get(f"/api/datasets/{dataset}/download/").getvalue())).read(
        "README.md"
    )
    assert b"Suggestions accepted: 24. Source documents with suggestions: 1 (new)." in card


def test_suggested_links_give_way_to_the_annotators_own(helped):
    ana = helped.ana
    accept(ana, ask(ana))
    helped.admin.send(f"{helped.at_project}/suggesters/", {"layer": "temporal", "preset": "smoke"})
    run_jobs()
    assert ana.get(f"/api/work/{ana.work}/suggestions/").json()["is_due"]
    first = ask(ana)["links"][0]["link"]
    ana.edit(
        {
            "item": "link",
            "before": None,
            "after": first | {"id": "own", "source": first["target"], "target": first["source"]},
        }
    )
    offer = ana.get(f"/api/work/{ana.work}/suggestions/").json()
    assert first["id"] not in [found["link"]["id"] for found in offer["links"]]
    accept(ana, offer)
    assert ana.get(f"/api/work/{ana.work}/graph/").json()["contradictions"] == []


def test_a_rejection_lasts_and_is_ones_own(helped):
    first = ask(helped.ana)["spans"][0]["span"]["id"]
    helped.ana.send(f"/api/work/{helped.ana.work}/rejections/", {"rejected": [first]})
    assert (ask(helped.ana)["rejected"], ask(helped.ben)["rejected"]) == ([first], [])


def test_none_come_from_a_model_that_was_trained_on_the_document(helped):
    hand_out(helped, "copy", f"Amended. {story(3).text}")
    offer = ask(helped.ana)
    assert (offer["spans"], list(offer["withheld"])) == ([], ["spans"])
    assert not Work.objects.get(pk=helped.ana.work).had_suggestions


def test_there_are_none_where_they_are_off_or_in_qualification(helped):
    cast, ana = helped, helped.ana
    assert ask(ana)["spans"]
    configure(cast, suggestions=False)
    assert ask(ana) == {
        "is_on": False,
        "is_due": False,
        "job": None,
        "rejected": [],
        "spans": [],
        "links": [],
        "withheld": {},
    }
    configure(cast, suggestions=True, qualifying=True, test_size=1)
    for name, purpose in (("story-0", "test"), ("story-1", "practice")):
        exam = {"documents": [cast.project.documents.get(name=name).pk], "purpose": purpose, "stage": 0}
        cast.admin.change(f"{cast.at_project}/qualification/", exam)
    for purpose in ("practice", "test"):
        ana.work = ana.send(f"{cast.at_project}/exercise/", {"stage": 0}).json()["work"]
        assert (ana.opened()["purpose"], ana.opened()["may_have_suggestions"], ask(ana)["is_on"]) == (
            purpose,
            False,
            False,
        )
        ana.finish()


def test_what_happens_next_is_worked_out_by_a_job(cast, built):
    run = cast.admin.send(f"{built}/runs/", {"model": "bigram", "settings": {"skips": 0}}).json()["id"]
    body = {"document": cast.document.pk, "chain": ["pay"]}
    assert "has not finished" in cast.admin.send(f"/api/runs/{run}/predictions/", body).json()["detail"]
    run_jobs()
    started = cast.admin.send(f"/api/runs/{run}/predictions/", body).json()
    assert (started["result"], Job.objects.get(pk=started["job"]["id"]).queue) == (None, "default")
    run_jobs()
    result = cast.admin.get(f"/api/predictions/{started['job']['id']}/").json()["result"]
    assert (result["events_from"], [event["text"] for event in result["ranking"]]) == ("word list", ["ship"])

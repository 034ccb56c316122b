from datetime import timedelta

from django.db.models import F

from annotation.agreement.measures import Matches
from docsep_app.models import Work
from docsep_app.queries.progress import drift_of
from tests.docsep_app.conftest import add_person, add_span, configure, settle


def actions(cast, person):
    return [task["action"] for task in person.get(f"{cast.at_project}/tasks/").json()["results"]]


def take(cast, person):
    person.work = person.send(f"{cast.at_project}/next/").json().get("work")
    return person.work and person.opened()["title"]


def test_people_take_documents_only_where_allowed_and_one_at_a_time(cast):
    cast.admin.upload(cast.project, {"one.txt": "Text.", "two.txt": "More."})
    cai, dee, eve = (add_person(cast, name) for name in ("cai", "dee", "eve"))
    assert (take(cast, cai), actions(cast, cai), actions(cast, cast.admin)) == (None, [], ["assign"])
    configure(cast, self_service=True)
    assert actions(cast, cai) == ["take"]
    assert [take(cast, person) for person in (cai, cai, dee, eve)] == ["one", "one", "one", "two"]


def test_a_skipped_document_goes_to_someone_else_and_the_lead_reads_why(cast):
    cai = add_person(cast, "cai")
    configure(cast, self_service=True)
    cast.ana.edit(add_span("pay"))
    skip = f"/api/work/{cast.ana.work}/skip/"
    assert [cast.ana.send(skip, {"text": text}).status_code for text in (" ", "Not English")] == [400, 204]
    assert cast.ana.edit(add_span("ship")).status_code == 423
    assert cast.ana.send(f"/api/work/{cast.ana.work}/submission/").status_code == 400
    (skipped,) = cast.admin.get(f"{cast.at_project}/progress/").json()["skips"]
    assert (skipped["username"], skipped["reason"], skipped["is_vacant"]) == ("ana", "Not English", True)
    assert (take(cast, cast.ana), take(cast, cai), cai.opened()["spans"]) == (None, "deal", [])
    cai.finish()
    cast.ben.finish()
    assert cast.judge.get(f"{cast.at_document}/adjudication/").json()["annotators"] == ["ben", "cai"]


def test_work_comes_back_with_its_comment(cast):
    cast.ana.finish(add_span("pay"))
    cast.judge.send(f"/api/work/{cast.ana.work}/return/", {"text": "Mark the times too."})
    work = cast.ana.opened()
    assert (work["status"], work["comment"], work["may_edit"]) == ("returned", "Mark the times too.", True)
    assert actions(cast, cast.ana) == ["revise"]


def test_reassigning_starts_afresh_keeps_the_old_work_and_never_over_assigns(cast):
    def reassign(work, person):
        return cast.admin.change(f"/api/work/{work}/assignment/", {"annotator": person.user.pk}).json()

    cai = add_person(cast, "cai")
    cast.ana.edit(add_span("pay"))
    assert "already has this document" in reassign(cast.ana.work, cast.ben)["detail"]
    assert cast.ana.opened()["status"] == "started"
    cai.work = reassign(cast.ana.work, cai)["work"]
    assert (cai.opened()["spans"], cast.ana.opened()["status"]) == ([], "reassigned")
    assert "already has all" in reassign(cast.ana.work, cast.judge)["detail"]
    assert reassign(cai.work, cast.ana) == {"work": cast.ana.work}
    assert (len(cast.ana.opened()["spans"]), cast.document.works.live().count()) == (1, 2)


def test_progress_counts_working_time_without_breaks_and_scores_against_gold(cast):
    for words, pause in (("pay", 60), ("ship", 3600), ("We", 30)):
        cast.ana.edit(add_span(words))
        Work.objects.update(active_at=F("active_at") - timedelta(seconds=pause))
    cast.ana.finish()
    cast.ben.finish(add_span("pay"))
    assert actions(cast, cast.judge) == ["adjudicate"]
    settle(cast)
    ana, ben = cast.admin.get(f"{cast.at_project}/progress/").json()["people"]
    assert 90 <= ana["median_seconds"] < 600
    assert [(person["score"], person["drift"]) for person in (ana, ben)] == [(1, None), (0.5, "low")]


def test_drift_is_a_fall_from_ones_own_level_or_a_score_under_the_mark():
    def drift(*right):
        return drift_of([Matches(100, 100, count, count) for count in right], pass_mark=0.7)

    assert [drift(), drift(95, 90, 90, 88), drift(95, 80, 80, 80), drift(60)] == [None, None, "falling", "low"]

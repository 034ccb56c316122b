from collections import Counter

from docsep_app.models import Work
from tests.docsep_app.conftest import TEXT, add_span, configure

BRAT = {
    "new.txt": "We paid and left.",
    "new.ann": "T1\tEvent 3 7\tpaid\nT2\tEvent 12 16\tleft\nR1\tThen Arg1:T1 Arg2:T2",
}


def stages(cast):
    return {
        row["name"]: row["progress"]["status"]
        for row in cast.admin.get(f"{cast.at_project}/documents/").json()["results"]
    }


def test_annotated_files_become_gold_and_bad_ones_are_named(cast):
    report = cast.admin.upload(cast.project, BRAT | {"plain.txt": "Text.", "../../bad.tml": "<TimeML>"})["report"]
    assert (report["added"], report["spans"], report["links"], report["unknown_labels"]) == (2, 2, 1, {"Then": 1})
    assert [(problem["file"], problem["line"]) for problem in report["problems"]] == [("../../bad.tml", 1)]
    assert stages(cast) == {"deal": "annotating", "new": "gold", "plain": "unassigned"}


def test_an_upload_with_nothing_readable_fails_with_the_cause(cast):
    upload = cast.admin.upload(cast.project, {"bad.jsonl": "{oops"})
    assert (upload["job"]["status"], upload["report"]) == ("failed", None)
    assert "bad.jsonl, line 1: Not valid JSON" in upload["job"]["error"]


def test_uploading_twice_changes_nothing(cast):
    cast.admin.upload(cast.project, BRAT)
    report = cast.admin.upload(cast.project, BRAT)["report"]
    assert (report["added"], report["unchanged"], report["problems"]) == (0, 1, [])


def test_an_upload_never_replaces_text_or_work(cast):
    cast.ana.edit(add_span("pay"))
    for files, cause in (({"deal.txt": "Other."}, "another text"), ({"deal.txt": TEXT}, "different work by ana")):
        (problem,) = cast.admin.upload(cast.project, files, annotator=cast.ana.user.pk)["report"]["problems"]
        assert cause in problem["message"]
    assert len(cast.ana.get(f"/api/work/{cast.ana.work}/").json()["spans"]) == 1


def test_a_persons_work_is_aligned_to_the_stored_text(cast):
    files = {"deal.txt": f"  {TEXT}", "deal.ann": "T1\tEvent 13 16\tpay"}
    cast.admin.upload(cast.project, files, annotator=cast.ana.user.pk)
    work = cast.ana.get(f"/api/work/{cast.ana.work}/").json()
    assert (work["status"], work["spans"][0]["fragments"]) == ("submitted", [[11, 14]])


def test_assigning_shares_the_load_and_never_over_assigns(cast):
    cast.admin.upload(cast.project, {f"{number}.txt": "Text." for number in range(5)})
    people = [person.user.pk for person in (cast.ana, cast.ben, cast.judge)]
    body = {"documents": [document.pk for document in cast.project.documents.all()], "annotators": people}
    path = f"{cast.at_project}/assignments/"
    assert [cast.admin.send(path, body).json()["added"] for _ in range(2)] == [10, 0]
    assert Counter(Work.objects.values_list("annotator", flat=True)) == dict.fromkeys(people, 4)


def test_one_person_can_be_assigned_at_a_time_but_not_twice(cast):
    configure(cast, annotators=4)
    body, path = (
        {"documents": [cast.document.pk], "annotators": [cast.judge.user.pk]},
        f"{cast.at_project}/assignments/",
    )
    assert cast.admin.send(path, body).json() == {"added": 1}
    assert "Choose more people" in cast.admin.send(path, body).json()["detail"]


def test_the_list_is_searched_and_paged_in_a_fixed_number_of_queries(cast, django_assert_num_queries):
    cast.admin.upload(cast.project, {f"lease-{number}.txt": "Text." for number in range(60)})
    with django_assert_num_queries(6):
        page = cast.admin.get(f"{cast.at_project}/documents/?search=LEASE&status=unassigned&page=2").json()
    assert (page["count"], page["pages"], len(page["results"])) == (60, 2, 10)
    assert cast.admin.get(f"{cast.at_project}/").json()["statuses"] == {
        "reserved": 0,
        "unassigned": 60,
        "annotating": 1,
        "adjudicating": 0,
        "gold": 0,
    }

from collections import Counter

import pytest

from docsep_app.models import Work
from tests.docsep_app.conftest import add_link, add_span, configure


def test_assigning_shares_the_load_and_never_over_assigns(cast):
    cast.admin.upload(cast.project, {f"{number}.txt": f"Text {number}." for number in range(5)})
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
    cast.admin.upload(cast.project, {f"lease-{number}.txt": f"Text {number}." for number in range(60)})
    with django_assert_num_queries(10):
        page = cast.admin.get(f"{cast.at_project}/documents/?search=LEASE&status=unassigned&page=2").json()
    assert (page["count"], page["pages"], len(page["results"])) == (60, 2, 10)
    assert cast.admin.get(f"{cast.at_project}/").json()["statuses"] == {
        "reserved": 0,
        "unassigned": 60,
        "annotating": 1,
        "adjudicating": 0,
        "gold": 0,
    }


def found(viewer, cast, **query):
    return [row["name"] for row in viewer.get(f"{cast.at_project}/documents/", query).json()["results"]]


def test_texts_spans_and_links_are_searched(cast):
    ann = "T1\tEvent 4 9\tÉTAIT\nT2\tDate 17 20\tMay\nR1\tDuring Arg1:T1 Arg2:T2"
    cast.admin.upload(cast.project, {"gold.txt": "Zoë ÉTAIT\n(100%) May.", "gold.ann": ann})
    cast.ana.edit(add_span("pay"), add_span("ship"), add_link("pay", "Before", "ship"))
    for within, search, names in (
        ("text", "était (100%", ["gold"]),
        ("text", "may", ["deal", "gold"]),
        ("text", ".*", []),
        ("spans", "Était", ["gold"]),
        ("spans", "may", ["gold"]),
        ("spans", "event", ["deal", "gold"]),
        ("spans", "%", []),
        ("links", "before", ["deal"]),
        ("name", "may", []),
    ):
        assert found(cast.admin, cast, within=within, search=search) == names, (within, search)


def test_a_search_never_looks_into_work_that_the_searcher_cannot_open(cast):
    cast.ana.edit(add_span("pay"), add_span("ship"), add_link("pay", "Before", "ship"))
    configure(cast, annotators=3)
    body = {"documents": [cast.document.pk], "annotators": [cast.judge.user.pk]}
    cast.admin.send(f"{cast.at_project}/assignments/", body)
    for query in ({"within": "spans", "search": "pay"}, {"within": "links", "search": "Before"}):
        assert [found(person, cast, **query) for person in (cast.ana, cast.ben, cast.judge)] == [["deal"], [], []]


def test_the_list_is_filtered_by_a_persons_work_but_not_by_anothers_for_annotators(cast):
    cast.admin.upload(cast.project, {"free.txt": "Text."})
    cast.ana.finish()
    ana, ben = cast.ana.user.pk, cast.ben.user.pk
    assert found(cast.judge, cast, person=ben) == found(cast.judge, cast, person=ana, work="submitted") == ["deal"]
    assert found(cast.judge, cast, person=ben, work="submitted") == []
    assert found(cast.ben, cast, person=ana, work="submitted") == []


@pytest.mark.parametrize("assigned", [10, 70])
def test_open_work_comes_first_across_pages(cast, assigned):
    names = [f"lease-{number:03}" for number in range(120)]
    cast.admin.upload(cast.project, {f"{name}.txt": name for name in names})
    theirs = list(cast.project.documents.filter(name__in=names[-assigned:]).values_list("pk", flat=True))
    cast.admin.send(f"{cast.at_project}/assignments/", {"documents": theirs, "annotators": [cast.judge.user.pk]})
    rows = [
        row
        for page in (1, 2, 3)
        for row in cast.judge.get(f"{cast.at_project}/documents/", {"page": page}).json()["results"]
    ]
    assert [row["name"] for row in rows] == [*names[-assigned:], "deal", *names[:-assigned]]
    assert [row["blind"] for row in rows] == [True] * assigned + [False] * (121 - assigned)

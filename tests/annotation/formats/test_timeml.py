import pytest

from annotation.formats.writing import Format, export

DOCUMENT = """<?xml version="1.0"?>
<TimeML>
<DCT><TIMEX3 tid="t0" value="2020">2020</TIMEX3></DCT>
<TEXT>R&amp;D <EVENT eid="e1" class="OCCURRENCE">began</EVENT>, then <EVENT eid="e2">ended</EVENT>.</TEXT>
<MAKEINSTANCE eiid="ei1" eventID="e1" tense="PAST"/>
<MAKEINSTANCE eiid="ei2" eventID="e2"/>
<TLINK lid="l1" eventInstanceID="ei1" relatedToEventInstance="ei2" relType=" BEFORE "/>
<TLINK lid="l2" eventInstanceID="ei2" relatedToTime="t0" relType="IS_INCLUDED"/>
<CLINK lid="l3" eventInstanceID="ei1" relatedToEventInstance="ei2"/>
{}
</TimeML>
"""


def test_links_reach_events_through_their_instances_and_the_creation_time(read):
    reading = read({"a.tml": DOCUMENT.format("")})
    (document,) = reading.documents
    assert (reading.problems, document.text) == ([], "2020\nR&D began, then ended.")
    assert document.events[0].attributes == {"class": "OCCURRENCE", "tense": "PAST"}
    assert [(link.source, link.label, link.target) for link in document.links] == [
        ("e1", "BEFORE", "e2"),
        ("e2", "IS_INCLUDED", "t0"),
        ("e1", "CLINK", "e2"),
    ]


@pytest.mark.parametrize(
    ("element", "cause"),
    [
        ('<TLINK eventInstanceID="ei1" relType="AFTER"/>', "lacks one of its ends"),
        ('<TLINK eventInstanceID="ei1" relatedToTime="t0"/>', "lacks a relType"),
        ('<TLINK eventInstanceID="ei1" relatedToTime="t9" relType="AFTER"/>', "'t9', which is not a span"),
        ('<TLINK timeID="t0" relatedToTime="t0" relType="AFTER"/>', "to itself"),
        ('<MAKEINSTANCE eiid="ei9" eventID="e9"/>', "'e9', which is not an event"),
    ],
)
def test_a_bad_element_is_named_and_the_rest_is_kept(read, element, cause):
    reading = read({"a.tml": DOCUMENT.format(element)})
    (problem,) = reading.problems
    assert (problem.line, len(reading.documents[0].links)) == (10, 3)
    assert cause in problem.message


def test_subordination_is_kept_as_an_argument(read):
    link = '<SLINK lid="s1" eventInstanceID="ei1" subordinatedEventInstance="ei2" relType="MODAL"/>'
    (document,) = read({"a.tml": DOCUMENT.format(link)}).documents
    assert [argument.target for argument in document.events[0].arguments] == ["e2"]
    assert len(document.links) == 3
    assert 'relType="MODAL"' in export([document], Format.TIMEML).files["a.tml"]


def test_a_file_may_have_no_text_element(read):
    (document,) = read({"a.tml": '<TimeML>\nWe <EVENT eid="e1">paid</EVENT>.\n</TimeML>'}).documents
    assert (document.text, document.events[0].fragments) == ("We paid.", ((3, 7),))


def test_entities_are_never_loaded(read, tmp_path):
    (tmp_path / ".private").write_text("not for upload")
    xml = f'<!DOCTYPE TimeML [<!ENTITY x SYSTEM "{(tmp_path / ".private").as_uri()}">]><TimeML>a &x;</TimeML>'
    reading = read({"a.tml": xml})
    assert reading.documents == []
    assert "entity &x; is not loaded" in reading.problems[0].message

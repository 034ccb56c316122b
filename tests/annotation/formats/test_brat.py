from itertools import product

import pytest

from annotation.documents import Argument, Reference

TEXT = "Zoë 😀 signed.\nThe buyer paid.\nIt shipped.\n"


def quotes(document):
    return [span.quote(document.text) for span in document.spans]


def test_every_kind_of_line_is_read_in_any_order(read):
    reading = read(
        {
            "a.txt": "Acme shall now pay on Monday and ship.",
            "a.ann": "R1\tBefore Arg1:E1 Arg2:T4\n"
            "E1\tPay:T1 Agent:T2\n"
            "T1\tPay 5 10;15 18\tshall pay\n"
            "T2\tOrg 0 4\tAcme\n"
            "T3\tDate 22 28\tMonday\n"
            "T4\tEvent 33 37\tship\n"
            "A1\tModality E1 shall\n"
            "M1\tNegated T4\n"
            "N1\tReference T2 Wikidata:Q5\tAcme Ltd\n"
            "*\tEqual E1 T3\n"
            "#1\tAnnotatorNotes E1\tcheck this\n",
        }
    )
    assert reading.problems == []
    (document,) = reading.documents
    spans = {span.id: span for span in document.spans}
    assert {name: span.kind for name, span in spans.items()} == {
        "E1": "event",
        "T2": "other",
        "T3": "time",
        "T4": "event",
    }
    assert spans["E1"].quote(document.text) == "shall pay"
    assert spans["E1"].arguments == (Argument("Agent", "T2"),)
    assert (spans["E1"].attributes, spans["E1"].note) == ({"Modality": "shall"}, "check this")
    assert spans["T4"].attributes == {"Negated": True}
    assert spans["T2"].references == (Reference("Reference", "Wikidata:Q5", "Acme Ltd"),)
    assert [(link.source, link.label, link.target) for link in document.links] == [
        ("E1", "Before", "T4"),
        ("E1", "Equal", "T3"),
    ]


@pytest.mark.parametrize(
    ("stored_end", "counted_end", "mark", "utf16"),
    list(product(["\n", "\r\n"], ["\n", "\r\n"], ["", "\ufeff"], [False, True])),
)
def test_every_way_of_counting_offsets_marks_the_same_words(read, stored_end, counted_end, mark, utf16):
    counted = mark + TEXT.replace("\n", counted_end)
    lines = []
    for number, word in enumerate(["signed", "paid", "shipped"], start=1):
        before = counted[: counted.index(word)]
        start = len(before.encode("utf-16-le")) // 2 if utf16 else len(before)
        lines.append(f"T{number}\tEvent {start} {start + len(word)}\t{word}{stored_end}")
    reading = read({"a.txt": mark + TEXT.replace("\n", stored_end), "a.ann": "".join(lines)})
    assert reading.problems == []
    assert reading.documents[0].text == TEXT
    assert quotes(reading.documents[0]) == ["signed", "paid", "shipped"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_that_windows_saves_give_the_same_document(read, encoding):
    files = {"A.TXT": "The café “paid”.", "A.ANN": "T1\tEvent 4 8\tcafé\n"}
    (document,) = read({name: text.encode(encoding) for name, text in files.items()}).documents
    assert (document.name, document.text, quotes(document)) == ("A", "The café “paid”.", ["café"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T2\tEvent 40 44\tgone", "outside the text"),
        ("T2\tEvent 4 4\t", "marks nothing"),
        ("T2\tEvent 0 2\tno", "quotes 'no', but the text at its offsets is 'We'"),
        ("T2\tEvent three 7\tpaid", "Cannot read"),
        ("T1\tEvent 0 2\tWe", "used twice"),
        ("R1\tBefore Arg1:T1 Arg2:T9", "'T9', which is not a span"),
        ("R1\tBefore Arg1:T1 Arg2:T1", "to itself"),
        ("E1\tPay:T9", "'T9', which is not a span"),
        ("A1\tNegated T9", "'T9', which is not in this document"),
        ("what is this", "not a brat line"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_kept(read, line, cause):
    reading = read({"a.txt": "We paid.", "a.ann": f"T1\tEvent 3 7\tpaid\n\n{line}\n"})
    (problem,) = reading.problems
    assert problem.file.endswith("a.ann")
    assert problem.line == 3
    assert cause in problem.message
    assert quotes(reading.documents[0]) == ["paid"]


def test_a_form_feed_in_a_quote_is_not_a_line_end(read):
    reading = read({"a.txt": "pay\fnow\u2028ok", "a.ann": "T1\tEvent 0 10\tpay\fnow\u2028ok\n"})
    assert (reading.problems, quotes(reading.documents[0])) == ([], ["pay\fnow\u2028ok"])


def test_roles_written_in_reverse_keep_their_direction(read):
    files = {"a.txt": "a b", "a.ann": "T1\tEvent 0 1\ta\nT2\tEvent 2 3\tb\nR1\tBefore Arg2:T2 Arg1:T1"}
    (link,) = read(files).documents[0].links
    assert (link.source, link.target) == ("T1", "T2")

from annotation.formats.writing import Format, export
from docsep_app.project_templates import Template
from tests.builders import annotate

FILES = {
    "deep/er/a.txt": "Acme paid.",
    "deep/er/a.ann": "T1\tFirm 0 4\tAcme\nT2\tPay 5 9\tpaid\nE1\tPay:T2 Payer:T1",
    "annotation.conf": """# A comment
[entities]
!Actors
\tFirm
\tPerson
Date
[relations]
<WHO>=Firm|Person
Before\tArg1:<EVENT>, Arg2:<EVENT>
Owns\tArg1:<WHO>, Arg2:<WHO>
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>
[events]
Pay\tPayer:<WHO>, Payee?:<WHO>, When{0-2}:Date
[attributes]
Negated\tArg:<EVENT>
Size\tArg:Firm, Value:small|large
""",
    "visual.conf": "[labels]\nPay | Payment\n[drawing]\nPay\tbgColor:lightgreen\nOwns\tcolor:#F00, dashArray:3-3",
    "kb_shortcuts.conf": "# Keys\nP\tPay\nU\tFirm",
}


def test_types_attributes_colours_and_keys_are_read(read):
    reading = read(FILES)
    spans, links = {t.name: t for t in reading.schema.span_types}, {t.label: t for t in reading.schema.link_types}
    assert reading.problems == []
    assert {name: t.kind for name, t in spans.items()} == {
        "Firm": "other",
        "Person": "other",
        "Date": "time",
        "Pay": "event",
    }
    assert {label: t.meaning for label, t in links.items()} == {"Before": "before", "Owns": "none"}
    assert (spans["Pay"].colour, spans["Pay"].key, links["Owns"].colour) == ("#90ee90", "p", "#ff0000")
    assert spans["Pay"].roles == ["Payer", "Payee", "When"]
    assert [(a.name, a.values) for t in spans.values() for a in t.attributes] == [
        ("Size", ["small", "large"]),
        ("Negated", ["true"]),
    ]


def test_a_bad_line_is_named_and_the_rest_is_kept(read):
    reading = read(FILES | {"annotation.conf": "[events]\nPay\nShip by sea", "visual.conf": "[drawing]\nPay bgColor:x"})
    assert [(problem.file.rpartition("/")[2], problem.line) for problem in reading.problems] == [
        ("annotation.conf", 3),
        ("visual.conf", 2),
    ]
    assert [known.name for known in reading.schema.span_types] == ["Pay"]


def test_a_schema_survives_being_written(read):
    first = read(FILES)
    assert read(export(first.documents, Format.BRAT, first.schema).files).schema == first.schema


def test_whatever_the_documents_use_is_declared_beside_the_schema(read):
    document = annotate("We pay and ship.", "pay, ship", links="pay Blocks ship")
    schema = read(export([document], Format.BRAT, Template.CONTRACTS.schema()).files).schema
    assert {"Blocks", "Before"} <= {known.label for known in schema.link_types}

import json

from annotation.formats.writing import Format, export


def record(**changes):
    fields = {
        "id": "x",
        "title": "Raid",
        "sentences": ['The "Raid" began in May.', "The Attack failed."],
        "tokens": [["The", "``", "Raid", "''", "began", "in", "May", "."], ["the", "attack", "failed", "."]],
        "events": [
            {
                "id": "EVENT_1",
                "type": "Attack",
                "type_id": 3,
                "mention": [{"id": "m2", "sent_id": 1, "offset": [1, 2]}, {"id": "m1", "sent_id": 0, "offset": [2, 3]}],
            },
            {"id": "EVENT_2", "mention": [{"id": "m3", "sent_id": 1, "offset": [2, 3]}]},
        ],
        "TIMEX": [{"id": "TIME_1", "type": "DATE", "sent_id": 0, "offset": [6, 7]}],
        "temporal_relations": {"CONTAINS": [["TIME_1", "EVENT_1"]]},
        "causal_relations": {"PRECONDITION": [["EVENT_1", "EVENT_2"]]},
        "subevent_relations": [["EVENT_1", "EVENT_2"]],
    }
    return json.dumps(fields | changes)


def test_tokens_are_aligned_with_the_readable_text_and_chains_become_links(read):
    (document,) = read({"raid.jsonl": record()}).documents
    assert (document.name, document.text) == ("raid", 'The "Raid" began in May.\nThe Attack failed.')
    assert [event.quote(document.text) for event in document.events] == ["Raid", "Attack", "failed"]
    assert [(link.source, link.label, link.target) for link in document.links] == [
        ("m1", "Coreference", "m2"),
        ("TIME_1", "CONTAINS", "m1"),
        ("m1", "PRECONDITION", "m3"),
        ("m1", "Subevent", "m3"),
    ]


def test_the_test_file_has_flat_mentions_and_no_links(read):
    line = json.dumps({"tokens": [["It", "fell"]], "event_mentions": [{"id": "m", "sent_id": 0, "offset": [1, 2]}]})
    (document,) = read({"test.jsonl": line}).documents
    assert [event.quote(document.text) for event in document.events] == ["fell"]


def test_bad_lines_are_named_and_the_rest_is_kept(read):
    lines = [
        record(id="good"),
        "{broken",
        record(id="dangling", subevent_relations=[["EVENT_1", "EVENT_9"]]),
        record(id="outside", temporal_relations={}, TIMEX=[{"id": "t", "sent_id": 0, "offset": [6, 70]}]),
        record(tokens=3),
    ]
    reading = read({"all.jsonl": "\r\n".join(lines) + "\r\n\r\n"})
    assert [document.name for document in reading.documents] == ["good", "dangling", "outside"]
    assert [problem.line for problem in reading.problems] == [2, 3, 4, 5]
    for problem, cause in zip(
        reading.problems, ["Not valid JSON", "EVENT_9", "outside the text", "tokens"], strict=True
    ):
        assert cause in problem.message


def test_the_test_layout_is_written_without_chains_or_relations(read):
    (document,) = read({"raid.jsonl": record()}).documents
    written = json.loads(export([document], Format.MAVEN_ERE_TEST).files["raid.jsonl"])
    assert written.keys() == {"id", "title", "tokens", "sentences", "event_mentions", "TIMEX"}
    assert [mention["id"] for mention in written["event_mentions"]] == ["m1", "m2", "m3"]

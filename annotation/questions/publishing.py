"""Documents as a dataset holds them, and back."""

from annotation.documents import Document, Link, Span, SpanKind, in_text_order
from annotation.meanings import Meaning, MeaningTable
from annotation.questions.records import ArgumentText, DatasetDocument, GoldGraph, GoldLink, Mention, Origin

# Gold links are relabelled with their meanings, so one table serves every dataset.
BY_MEANING = MeaningTable({meaning.value: meaning for meaning in Meaning})


def public_ids(document: Document) -> dict[str, str]:
    """Ids in text order. An annotator's own ids could betray the order in which a chain was marked."""
    others = [span for span in document.spans if span.kind == "other"]
    return {
        span.id: f"{prefix}{number}"
        for prefix, spans in (("e", document.events), ("t", document.times), ("s", in_text_order(others)))
        for number, span in enumerate(spans, start=1)
    }


def as_records(document: Document, meanings: MeaningTable) -> tuple[DatasetDocument, GoldGraph]:
    """The split is yet to be filled in."""
    ids, text = public_ids(document), document.text
    spans, about = {span.id: span for span in document.spans}, document.metadata

    def mention(span: Span) -> Mention:
        arguments = [ArgumentText(role=a.role, text=spans[a.target].quote(text)) for a in span.arguments]
        return Mention(id=ids[span.id], start=span.start, end=span.end, text=span.quote(text), arguments=arguments)

    record = DatasetDocument(
        id=document.name,
        split="train",
        text=text,
        events=[mention(span) for span in document.events],
        times=[mention(span) for span in document.times],
        origin=Origin.model_validate({"licence": about.get("license", "")} | about),
    )
    links = enumerate(sorted({(ids[link.source], ids[link.target], link.label) for link in document.links}), start=1)
    gold = [
        GoldLink(id=f"l{n}", source=a, target=b, label=label, meaning=meanings[label]) for n, (a, b, label) in links
    ]
    return record, GoldGraph(document=document.name, links=gold)


def gold_links(graph: GoldGraph) -> list[Link]:
    """Labelled for `BY_MEANING`."""
    numbered = enumerate(graph.links, start=1)
    return [Link(link.id or f"l{n}", link.meaning.value, link.source, link.target) for n, link in numbered]


def gold_spans(events: list[Mention], times: list[Mention]) -> list[Span]:
    kinds: dict[SpanKind, list[Mention]] = {"event": events, "time": times}
    return [
        Span(mention.id, kind, kind, ((mention.start, mention.end),))
        for kind, mentions in kinds.items()
        for mention in mentions
    ]


def as_document(record: DatasetDocument, graph: GoldGraph) -> Document:
    """Labelled for `BY_MEANING`."""
    return Document(record.id, record.text, tuple(gold_spans(record.events, record.times)), tuple(gold_links(graph)))

"""From gold documents to the contents of a dataset."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from annotation.documents import Document, Span, in_text_order
from annotation.errors import InputError
from annotation.graph.precedence import order_events
from annotation.meanings import MeaningTable
from annotation.questions.audit import Draft, summarise
from annotation.questions.folder import DatasetContents, contents_digest
from annotation.questions.quotas import keep_under_quotas
from annotation.questions.recipes import Drafter, Slot
from annotation.questions.records import (
    FORMAT_VERSION,
    ArgumentText,
    DatasetDocument,
    GoldGraph,
    GoldLink,
    Manifest,
    Mention,
    Question,
)
from annotation.questions.settings import SPLITS, BuildSettings, Recipe, Split
from annotation.questions.splits import Splitter


@dataclass
class _Drafting:
    slots: dict[str, list[Slot]]
    without_questions: dict[str, str]
    contradictions: dict[str, list[list[str]]]


def build_dataset(
    documents: Sequence[Document],
    meanings: MeaningTable,
    settings: BuildSettings,
    earlier: Sequence[DatasetDocument] = (),
    on_document: Callable[[int], None] | None = None,
) -> tuple[DatasetContents, Manifest]:
    """The result depends on the documents, the settings and the seed, and not on their order."""
    by_name = {document.name: document for document in sorted(documents, key=lambda document: document.name)}
    drafting = _Drafting({}, {}, {})
    for number, (name, document) in enumerate(by_name.items()):
        if on_document:
            on_document(number)
        order = order_events(document, meanings)
        if order.contradictions:
            drafting.contradictions[name] = [[link.id for link in found.links] for found in order.contradictions]
        drafter = Drafter(document, order, meanings, settings)
        if slots := drafter.slots():
            drafting.slots[name] = slots
        else:
            drafting.without_questions[name] = drafter.why_none()
    unknown_labels = meanings.unknown_labels(link for document in documents for link in document.links)
    if not drafting.slots:
        raise InputError(_why_no_questions(drafting, unknown_labels))

    splitter = Splitter({name: by_name[name].text for name in drafting.slots}, earlier, settings)
    split_of, kept = _select(drafting, splitter, settings)
    names = {split: [name for name in sorted(kept) if split_of[name] == split] for split in SPLITS}
    contents = DatasetContents(
        questions={
            split: [question for name in names[split] for question in _questions(name, kept[name], settings.seed)]
            for split in SPLITS
        },
        documents=[_document_record(by_name[name], split_of[name]) for name in sorted(kept)],
        graphs=[_graph_record(by_name[name], meanings) for name in sorted(kept)],
    )
    manifest = Manifest(
        format_version=FORMAT_VERSION,
        options=settings,
        seed=settings.seed,
        meanings=meanings.overrides,
        sources_digest=_sources_digest(list(by_name.values()), meanings),
        digest=contents_digest(contents),
        source_documents=len(by_name),
        counts={split: len(contents.questions[split]) for split in SPLITS},
        audit={
            split: summarise([d for name in names[split] for d in kept[name]], len(names[split]), settings.options)
            for split in SPLITS
        },
        without_questions=dict(sorted(drafting.without_questions.items())),
        contradictions=drafting.contradictions,
        unknown_labels=unknown_labels,
        provenance=sorted({by_name[name].metadata.get("provenance", "") for name in kept} - {""}),
    )
    return contents, manifest


def _select(
    drafting: _Drafting, splitter: Splitter, settings: BuildSettings
) -> tuple[dict[str, Split], dict[str, list[Draft]]]:
    """Splits are exact over the documents that end with questions, so losing one means allocating again."""
    slots = dict(drafting.slots)
    while True:
        split_of = splitter.allocate(slots)
        if settings.recipe is Recipe.PAPER:
            return split_of, {name: [slot[0] for slot in slots[name]] for name in slots}
        kept: dict[str, list[Draft]] = {}
        for split in SPLITS:
            kept |= keep_under_quotas({name: slots[name] for name in slots if split_of[name] == split}, settings)
        if all(kept.values()):
            return split_of, kept
        for name in [name for name in kept if not kept[name]]:
            del slots[name]
            drafting.without_questions[name] = "A cheap rule answers each of its questions, and that quota is full."


def _why_no_questions(drafting: _Drafting, unknown_labels: dict[str, int]) -> str:
    lines = ["No document gives any questions, so no dataset was made."]
    lines += [f"{name}: {reason}" for name, reason in list(drafting.without_questions.items())[:10]]
    if unknown_labels:
        lines.append(f"These link labels have no meaning yet: {', '.join(unknown_labels)}.")
    return "\n".join(lines)


def _questions(name: str, drafts: list[Draft], seed: int) -> Iterator[Question]:
    random = Random(f"{seed} {name} options")
    for number, draft in enumerate(random.sample(drafts, len(drafts)), start=1):
        options = random.sample([draft.answer, *draft.distractors], len(draft.distractors) + 1)
        yield Question(
            id=f"{name}#{number}",
            document=name,
            context=[f"e{event + 1}" for event in draft.context],
            options=[f"e{event + 1}" for event in options],
            answer=options.index(draft.answer),
            unordered=draft.unordered,
        )


def _public_ids(document: Document) -> dict[str, str]:
    """Ids in text order. An annotator's own ids could betray the order in which a chain was marked."""
    others = [span for span in document.spans if span.kind == "other"]
    return {
        span.id: f"{prefix}{number}"
        for prefix, spans in (("e", document.events), ("t", document.times), ("s", in_text_order(others)))
        for number, span in enumerate(spans, start=1)
    }


def _document_record(document: Document, split: Split) -> DatasetDocument:
    ids, text = _public_ids(document), document.text
    spans = {span.id: span for span in document.spans}

    def mention(span: Span) -> Mention:
        arguments = [ArgumentText(role=a.role, text=spans[a.target].quote(text)) for a in span.arguments]
        return Mention(id=ids[span.id], start=span.start, end=span.end, text=span.quote(text), arguments=arguments)

    return DatasetDocument(
        id=document.name,
        split=split,
        text=text,
        events=[mention(span) for span in document.events],
        times=[mention(span) for span in document.times],
    )


def _graph_record(document: Document, meanings: MeaningTable) -> GoldGraph:
    ids = _public_ids(document)
    links = sorted({(ids[link.source], ids[link.target], link.label) for link in document.links})
    return GoldGraph(
        document=document.name,
        links=[GoldLink(source=a, target=b, label=label, meaning=meanings[label]) for a, b, label in links],
    )


def _sources_digest(documents: list[Document], meanings: MeaningTable) -> str:
    digest = hashlib.sha256()
    for document in documents:
        digest.update(_document_record(document, "train").model_dump_json(exclude={"split"}).encode())
        digest.update(_graph_record(document, meanings).model_dump_json().encode())
    return digest.hexdigest()

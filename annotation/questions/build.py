"""From gold documents to a dataset folder, or to a forecast of what each recipe would give."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from annotation.documents import Document
from annotation.errors import InputError
from annotation.graph.precedence import order_events
from annotation.meanings import MeaningTable
from annotation.questions.folder import Earlier, writing_dataset
from annotation.questions.justifying import justified
from annotation.questions.publishing import as_records
from annotation.questions.records import (
    FORMAT_VERSION,
    Background,
    CorpusCounts,
    DatasetDocument,
    Forecast,
    Forecasts,
    GoldGraph,
    Manifest,
)
from annotation.questions.selection import Selection
from annotation.questions.settings import SPLITS, BuildSettings, Recipe
from annotation.questions.splits import Splitter
from annotation.questions.summaries import DISTANCE_BINS, Summaries
from annotation.shelf import new_shelf

_PROVENANCES_KEPT = 20


def build_dataset(
    documents: Iterable[Document],
    meanings: MeaningTable,
    settings: BuildSettings,
    folder: Path,
    earlier: Earlier | None = None,
    background: Background | None = None,
    on_progress: Callable[[str, int], None] = lambda stage, documents: None,
) -> Manifest:
    """The result depends on the documents, the settings and the seed, and not on their order."""
    earlier = earlier or Earlier()
    earlier.require_folds(settings.folds)
    with new_shelf() as shelf, writing_dataset(folder) as writer:
        selection, texts, shelved, digests, contradictions = Selection(meanings, settings, shelf), {}, {}, {}, {}
        for done, document in enumerate(documents):
            on_progress("Drafting questions", done)
            name, order = document.name, order_events(document, meanings)
            selection.add(document, order)
            records = [record.model_dump_json() for record in as_records(document, meanings)]
            texts[name], shelved[name] = document.text, shelf.put(records)
            digests[name] = hashlib.sha256("".join(records).encode()).digest()
            if order.contradictions:
                contradictions[name] = [[link.id for link in found.links] for found in order.contradictions]

        splitter, summaries, origins = Splitter(texts, earlier, settings), Summaries(settings), {}
        statistics = dict.fromkeys(SPLITS, CorpusCounts())
        for done, (name, place, questions, drafted) in enumerate(selection.chosen(splitter)):
            on_progress("Writing questions", done)
            first, second = shelf.get(shelved[name])
            record, graph = DatasetDocument.model_validate_json(first), GoldGraph.model_validate_json(second)
            record.split, record.folds = place[0], list(place) if settings.folds else []
            writer.add(record, graph, justified(questions, drafted.grounds, graph, settings))
            summaries.add(place, questions, drafted.words)
            statistics[place[0]] += drafted.counts
            origins[name] = record.origin

        audit, provenances = summaries.of_splits(), Counter(o.provenance for o in origins.values() if o.provenance)
        manifest = Manifest(
            format_version=FORMAT_VERSION,
            options=settings,
            seed=settings.seed,
            meanings=meanings.overrides,
            sources_digest=hashlib.sha256(b"".join(digests[name] for name in sorted(digests))).hexdigest(),
            digest=writer.digest,
            source_documents=len(texts),
            counts={split: summary.questions for split, summary in audit.items()},
            audit=audit,
            fold_audit=summaries.of_folds(),
            statistics=statistics,
            distance_bins=DISTANCE_BINS,
            without_questions=dict(sorted(selection.without_questions.items())),
            contradictions=dict(sorted(contradictions.items())),
            unknown_labels=dict(sorted(selection.unknown_labels.items())),
            provenance=[note for note, _ in provenances.most_common(_PROVENANCES_KEPT)],
            licences=dict(Counter(origin.licence for origin in origins.values()).most_common()),
            background=background or Background(),
            kept_splits=bool(earlier.documents),
            retired=splitter.retired(origins),
        )
        return writer.finish(manifest)


def forecast(
    documents: Iterable[Document], meanings: MeaningTable, settings: BuildSettings, earlier: Earlier
) -> Forecasts:
    """Exactly what `build_dataset` would choose under each recipe, with nothing written."""
    with new_shelf() as shelf:
        selections = {r: Selection(meanings, settings.model_copy(update={"recipe": r}), shelf) for r in Recipe}
        texts, forecasts = {}, {}
        for document in documents:
            texts[document.name], order = document.text, order_events(document, meanings)
            for selection in selections.values():
                selection.add(document, order)
        splitter = Splitter(texts, earlier, settings)
        for recipe, selection in selections.items():
            summaries, refusal = Summaries(settings), ""
            try:
                for _, place, questions, drafted in selection.chosen(splitter):
                    summaries.add(place, questions, drafted.words)
            except InputError as error:
                refusal = str(error)
            unused = dict(sorted(selection.without_questions.items()))
            forecasts[recipe] = Forecast(audit=summaries.of_splits(), without_questions=unused, refusal=refusal)
    return Forecasts(source_documents=len(texts), recipes=forecasts)

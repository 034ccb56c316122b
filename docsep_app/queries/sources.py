"""Where each item of a document's gold came from."""

from annotation.adjudication.merging import Source
from docsep_app.models import Edit, Work
from docsep_app.queries.adjudication import MERGED
from docsep_app.queries.records import Record
from docsep_app.queries.work import CHANGES, annotations_of


class Sources(Record):
    spans: dict[str, Source]
    links: dict[str, Source]


def sources_of(gold: Work) -> Sources:
    """An item that is still as it was merged has the merge's record. Any other goes by the last edit to it."""
    state = annotations_of(gold)
    found: dict[str, dict[str, Source]] = {"span": {}, "link": {}}
    for merged in map(MERGED.validate_python, gold.document.settlements.values_list("merged", flat=True)):
        spans, links = merged.annotations.spans, merged.annotations.links
        found["span"] |= {
            key: source for key, source in merged.span_sources.items() if state.spans.get(key) == spans[key]
        }
        found["link"] |= {
            key: source for key, source in merged.link_sources.items() if state.links.get(key) == links[key]
        }
    present = {"span": state.spans.keys(), "link": state.links.keys()}
    for edit in (
        gold.edits.exclude(origin=Edit.Origin.SCHEMA).select_related("author").order_by("-revision").iterator(50)
    ):
        if all(len(found[item]) == len(keys) for item, keys in present.items()):
            break
        by = str(edit.author)
        source = {
            Edit.Origin.EDITOR.value: Source("edited", by=by),
            Edit.Origin.IMPORT.value: Source("uploaded", by=by),
        }.get(edit.origin, Source("accepted", by=by))
        for change in CHANGES.validate_python(edit.changes):
            if change.after and change.after.id in present[change.item]:
                found[change.item].setdefault(change.after.id, source)
    return Sources(spans=found["span"], links=found["link"])

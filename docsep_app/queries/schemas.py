from collections import Counter

from django.db.models import Count
from django.db.models.fields.json import KT

from annotation.documents import SpanKind
from annotation.meanings import Meaning
from annotation.schema import FREE_KEYS, Schema
from annotation.schema_change import Usage
from docsep_app.models import Project, StoredLink, StoredSpan
from docsep_app.queries.records import Record


class UsedSpanType(Record):
    name: str
    kind: SpanKind
    count: int


class UsedLabel(Record):
    label: str
    meaning: Meaning
    count: int


class SchemaInUse(Record):
    types: Schema
    free_keys: list[str]
    spans: list[UsedSpanType]  # in anyone's work or in gold, whether the schema lists them or not
    links: list[UsedLabel]


def _spans(project: Project) -> list[tuple[str, SpanKind, int]]:
    rows = StoredSpan.objects.filter(work__document__project=project)
    named = rows.annotate(name=KT("content__type"), kind=KT("content__kind"))
    return [(str(name), kind, count) for name, kind, count in named.values_list("name", "kind").annotate(Count("pk"))]


def _labels(project: Project) -> Counter[str]:
    rows = StoredLink.objects.filter(work__document__project=project)
    return Counter(dict(rows.values_list("label").annotate(Count("pk"))))


def _as_typed(value: str | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else value


def usage(project: Project) -> Usage:
    found = Usage(Counter(), _labels(project), Counter())
    for name, _, count in _spans(project):
        found.spans[name] += count
    spans = StoredSpan.objects.filter(work__document__project=project, content__has_key="attributes")
    for span in spans.values_list("content", flat=True).iterator():
        found.attributes.update(
            ("span", span["type"], name, _as_typed(value)) for name, value in span["attributes"].items()
        )
    links = StoredLink.objects.filter(work__document__project=project, details__has_key="attributes")
    for label, details in links.values_list("label", "details").iterator():
        attributes = (details or {})["attributes"]
        found.attributes.update(("link", label, name, _as_typed(value)) for name, value in attributes.items())
    return found


def schema_in_use(project: Project) -> SchemaInUse:
    meanings = project.meanings()
    return SchemaInUse(
        types=Schema.model_validate(project.schema),
        free_keys=list(FREE_KEYS),
        spans=[UsedSpanType(name=name, kind=kind, count=count) for name, kind, count in sorted(_spans(project))],
        links=[
            UsedLabel(label=label, meaning=meanings[label], count=n) for label, n in sorted(_labels(project).items())
        ],
    )

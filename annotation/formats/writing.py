"""Writes documents in a chosen format, and lists what that format cannot hold."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import chain, islice
from pathlib import Path

from pathvalidate import sanitize_filename

from annotation.documents import Document
from annotation.errors import InputError
from annotation.formats import brat_writer, graph_writer, jsonl, maven_ere_writer, timeml_writer
from annotation.formats.brat_config_writer import Declarations
from annotation.meanings import MeaningTable
from annotation.schema import Schema


class Format(StrEnum):
    BRAT = "brat"
    JSONL = "jsonl"
    MAVEN_ERE = "maven-ere"
    MAVEN_ERE_TEST = "maven-ere-test"
    TIMEML = "timeml"
    GRAPHML = "graphml"
    GRAPH_JSON = "graph-json"


_GRAPH_WRITERS = {
    Format.GRAPHML: ("graphml", graph_writer.write_graphml),
    Format.GRAPH_JSON: ("graph.json", graph_writer.write_json),
}


@dataclass(frozen=True)
class Export:
    files: dict[str, str]
    left_out: dict[str, int]

    def save(self, folder: Path) -> list[str]:
        """Never replaces a file with different content: it may be someone's annotations.

        Returns the names of brat's configuration files that were left as they are for that reason.
        """
        contents = {folder / name: content.encode() for name, content in self.files.items()}
        differing = [path for path, content in contents.items() if path.exists() and path.read_bytes() != content]
        for path in (path for path in differing if path.suffix != ".conf"):
            raise InputError(f"{path} already exists with other content. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path in contents.keys() - differing:
            path.write_bytes(contents[path])
        return [path.name for path in differing]


class Writer:
    """Writes one folder after another, a document at a time."""

    def __init__(
        self,
        target: Format,
        everything: Callable[[], Iterable[Document]],
        schema: Schema | None = None,
        meanings: MeaningTable | None = None,
    ) -> None:
        """`everything` is read only for brat, whose configuration covers all the folders."""
        self._target, self._meanings = target, meanings or MeaningTable()
        self._declarations = Declarations(everything() if target is Format.BRAT else (), schema)
        self._losses: Counter[str] = Counter()

    @property
    def left_out(self) -> dict[str, int]:
        return dict(sorted((+self._losses).items()))

    def configuration(self) -> dict[str, str]:
        return self._declarations.files() if self._target is Format.BRAT else {}

    def files(self, documents: Iterable[Document]) -> Iterator[tuple[str, Iterable[str]]]:
        """Each file's name, and its content in pieces."""
        documents, stems = iter(documents), FileStems()
        if self._target in _GRAPH_WRITERS:
            suffix, write_graph = _GRAPH_WRITERS[self._target]
            for document in documents:
                yield f"{self._stem(stems, document)}.{suffix}", [write_graph(document, self._meanings)]
        elif self._target in (Format.BRAT, Format.TIMEML):
            for document in documents:
                stem = self._stem(stems, document)
                if self._target is Format.BRAT:
                    yield f"{stem}.txt", [document.text]
                    yield f"{stem}.ann", [brat_writer.write(document, self._declarations.framed_types, self._losses)]
                else:
                    yield f"{stem}.tml", [timeml_writer.write(document, self._meanings, self._losses)]
        elif first := list(islice(documents, 2)):
            as_test = self._target is Format.MAVEN_ERE_TEST
            as_maven = partial(maven_ere_writer.write_record, meanings=self._meanings, as_test=as_test)
            write: Callable[..., str] = jsonl.write_record if self._target is Format.JSONL else as_maven
            # A file that holds one document gives it its name.
            stem = self._stem(stems, first[0]) if len(first) == 1 else "documents"
            yield f"{stem}.jsonl", (f"{write(document, self._losses)}\n" for document in chain(first, documents))

    def _stem(self, stems: "FileStems", document: Document) -> str:
        stem = stems.take(document.name)
        self._losses["document names that a file name cannot hold"] += stem != document.name
        return stem


class FileStems:
    """Names that are safe on any system, and distinct whatever their letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, name: str) -> str:
        # The suffix keeps a trailing dot or space in the name from being trimmed.
        shortened = name.lstrip(".").encode()[:240].decode(errors="ignore")
        stem = base = sanitize_filename(f"{shortened}.txt", replacement_text="_").removesuffix(".txt") or "document"
        copy = 1
        while stem.casefold() in self._taken:
            copy += 1
            stem = f"{base} ({copy})"
        self._taken.add(stem.casefold())
        return stem


def export(
    documents: Sequence[Document], target: Format, schema: Schema | None = None, meanings: MeaningTable | None = None
) -> Export:
    writer = Writer(target, lambda: documents, schema, meanings)
    files = {name: "".join(pieces) for name, pieces in writer.files(documents)}
    return Export(files | writer.configuration(), writer.left_out)

"""Reads any mix of files, telling each one's format from the file. One bad file never sinks the rest."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from pydantic import ValidationError

from annotation.documents import Document
from annotation.errors import InputError, Problem, describe_validation_error
from annotation.formats import brat_config_reader, brat_reader, json_files, tables, timeml_reader, zips
from annotation.formats.naming import Parts, distinct_names
from annotation.formats.sources import Findings, SourceFile, UnreadableFile
from annotation.meanings import MeaningTable
from annotation.schema import Schema
from annotation.shelf import Shelf

# What an export holds beside its documents.
SCHEMA_FILE, CONTENTS_FILE, PROJECT_FILE = "docsep-schema.json", "docsep-contents.csv", "docsep-project.json"

_OLDER_DOCUMENTS = (".doc", ".odt", ".rtf", ".pages")
_SUPPORTED = "text, PDF, Word, HTML, CSV, JSON, brat, TimeML, MAVEN-ERE and zip files"


@dataclass
class Reading:
    documents: list[Document] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    schema: Schema | None = None  # where the files bring one
    has_meanings: bool = False  # brat's configuration says nothing about them

    def nothing_read(self) -> InputError:
        causes = "\n".join(str(problem) for problem in (self.problems + self.notices)[:20])
        return InputError(f"No document could be read.\n{causes}".strip())

    def require_documents(self) -> "Reading":
        if not self.documents:
            raise self.nothing_read()
        return self

    def meanings(self, given: MeaningTable) -> MeaningTable:
        own = self.schema.meanings().overrides if self.schema and self.has_meanings else {}
        return MeaningTable(own | given.overrides)

    def add(self, findings: Findings) -> None:
        self.problems += sorted(findings.problems, key=lambda problem: problem.line or 0)
        self.notices += findings.notices


def read_paths(paths: Iterable[Path], text_column: str = "") -> Reading:
    reading = Reading()
    found = list(scan(files_at(paths), reading, text_column))
    names = _names([parts for parts, _ in found], reading)
    reading.documents = [replace(document, name=name) for (_, document), name in zip(found, names, strict=True)]
    return reading


def shelve_paths(paths: Iterable[Path], reading: Reading, shelf: Shelf) -> tuple[int, Iterator[Document]]:
    """For a corpus of any size: how many documents it has, and one of them at a time."""
    found = [(parts, shelf.put(document)) for parts, document in scan(files_at(paths), reading)]
    if not found:
        raise reading.nothing_read()
    named = zip(found, _names([parts for parts, _ in found], reading), strict=True)
    return len(found), (replace(shelf.get(place), name=name) for (_, place), name in named)


def _names(paths: list[Parts], reading: Reading) -> list[str]:
    names = distinct_names(paths)
    for parts, name in zip(paths, names, strict=True):
        if name != parts[-1]:
            renaming = f"Several documents are named {parts[-1]!r}; this one is called {name!r}."
            reading.notices.append(Problem(str(PurePosixPath(*parts)), None, renaming))
    return names


def files_at(paths: Iterable[Path]) -> list[SourceFile]:
    """Naming either half of a brat pair brings the other, and brat files bring the configuration above them."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        files = _files_under(path) if path.is_dir() else [path, *_brat_partners(path)]
        if not files:
            raise InputError(f"{path} holds no files. DocSEP reads {_SUPPORTED}.")
        found |= {file.parent.resolve() / file.name: file for file in [*files, *_settings_above(path, files)]}
    return [SourceFile.at(file) for file in found.values()]


def _files_under(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file() and not zips.is_clutter(file.relative_to(folder))]


def _brat_partners(path: Path) -> list[Path]:
    if path.suffix.lower() not in (".txt", ".ann"):
        return []
    other = ".ann" if path.suffix.lower() == ".txt" else ".txt"
    spellings = (path.with_suffix(suffix) for suffix in (other, other.upper(), other.title()))
    return [partner for partner in spellings if partner.is_file()][:1]


def _settings_above(path: Path, files: list[Path]) -> list[Path]:
    """The nearest of each kind, as brat finds them. An export's schema lies at most two folders up."""
    folders = [path.resolve(), *path.resolve().parents]
    is_brat = any(file.suffix.lower() == ".ann" for file in files)
    places = dict.fromkeys(brat_config_reader.FILE_NAMES[:3] * is_brat, folders) | {SCHEMA_FILE: folders[:3]}
    nearest = (next((f / name for f in among if (f / name).is_file()), None) for name, among in places.items())
    return [file for file in nearest if file and file.parent != folders[0]]


def scan(
    files: Sequence[SourceFile],
    reading: Reading,
    text_column: str = "",
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[tuple[Parts, Document]]:
    """Yields one document at a time, with its place among the files. Everything else goes to `reading`."""
    with ExitStack() as open_files:
        files = sorted(_unzipped(files, reading, open_files), key=lambda file: file.name)
        zips.require_within_limits(file.size for file in files)
        if any(file.name.name == PROJECT_FILE for file in files):
            raise InputError("This is a whole project's archive. Import it by itself, into an empty project.")
        files = _without_settings(files, reading)
        standoff = {file.name.with_suffix(""): file for file in files if file.suffix == ".ann"}
        texts = {file.name.with_suffix("") for file in files if file.suffix == ".txt"}
        for number, file in enumerate(files):
            on_progress(number, len(files))
            stem = file.name.with_suffix("")
            partner = standoff.get(stem) if file.suffix == ".txt" else None
            findings = Findings(str((partner or file).name))
            if file.suffix == ".ann" and stem not in texts:
                findings.problem(f"These brat annotations have no text: {stem.name}.txt must lie beside them.")
            documents = _until_unreadable(_read_file(file, partner, text_column, findings), file, findings)
            first = list(islice(documents, 2))
            for document in chain(first, documents):
                on_progress(number, len(files))
                # A file that holds one document gives it its name.
                parts = stem.parts if len(first) == 1 else (*stem.parts, document.name)
                yield tuple(unicodedata.normalize("NFC", part).replace("\0", "") for part in parts), document
            reading.add(findings)


def _until_unreadable(documents: Iterator[Document], file: SourceFile, findings: Findings) -> Iterator[Document]:
    try:
        yield from documents
    except UnreadableFile as error:
        findings.problems.append(Problem(str(file.name), error.line, str(error)))


def _unzipped(files: Sequence[SourceFile], reading: Reading, open_files: ExitStack) -> Iterator[SourceFile]:
    for file in files:
        try:
            yield from zips.members_of(file, open_files) if file.suffix == ".zip" else [file]
        except UnreadableFile as error:
            reading.problems.append(Problem(str(file.name), None, str(error)))


def _without_settings(files: list[SourceFile], reading: Reading) -> list[SourceFile]:
    """Reads the schema from them. DocSEP's own file says more than brat's, and so takes their place."""
    own = [file for file in files if file.name.name.lower() == SCHEMA_FILE]
    brats = [file for name in brat_config_reader.FILE_NAMES for file in files if file.name.name.lower() == name]
    configuration = brat_config_reader.Configuration()
    for file in own or brats:
        findings = Findings(str(file.name))
        try:
            if own:
                schema = Schema.model_validate_json(file.read_text())
                reading.schema, reading.has_meanings = (
                    reading.schema.extended_by(schema) if reading.schema else schema,
                    True,
                )
            else:
                configuration.read(file, findings)
                reading.schema = configuration.schema()
        except UnreadableFile as error:
            findings.problem(str(error))
        except ValidationError as error:
            findings.problem(f"Not a schema: {describe_validation_error(error)}.")
        reading.add(findings)
    settings = (SCHEMA_FILE, CONTENTS_FILE, *brat_config_reader.FILE_NAMES)
    return [file for file in files if file.name.name.lower() not in settings]


def _read_file(
    file: SourceFile, standoff: SourceFile | None, text_column: str, findings: Findings
) -> Iterator[Document]:
    if file.suffix == ".txt":
        yield brat_reader.read(file, standoff, findings)
    elif file.suffix in (".tml", ".xml"):
        yield timeml_reader.read(file, findings)
    elif file.suffix in (".jsonl", ".json", ".ndjson"):
        yield from json_files.read(file, text_column, findings)
    elif file.suffix in (".csv", ".tsv"):
        yield from tables.read(file, text_column, findings)
    elif file.suffix in (".pdf", ".docx", ".htm", ".html", ".xhtml"):
        # Imported here, so that the web server and the other commands start without these libraries.
        from annotation.formats import prose

        yield {".pdf": prose.read_pdf, ".docx": prose.read_word}.get(file.suffix, prose.read_html)(file, findings)
    elif file.suffix in _OLDER_DOCUMENTS:
        raise UnreadableFile(f"DocSEP does not read {file.suffix} files. Save it as .docx or as plain text.")
    elif file.suffix in (".xls", ".xlsx", ".ods"):
        raise UnreadableFile(f"DocSEP does not read {file.suffix} files. Save the sheet as CSV.")
    elif file.suffix == ".zip":
        raise UnreadableFile("An archive inside an archive is not opened. Import it by itself.")
    elif file.suffix != ".ann":
        findings.notice(f"Skipped: DocSEP reads {_SUPPORTED}.")

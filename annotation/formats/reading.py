"""Reads any mix of files, telling each one's format from the file. One bad file never sinks the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from pydantic_core import from_json

from annotation.documents import Document
from annotation.errors import InputError, Problem
from annotation.formats import brat_reader, jsonl, maven_ere_reader, timeml_reader
from annotation.formats.sources import Findings, SourceFile, UnreadableFile

_OTHER_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".htm", ".html")
_SUPPORTED = "plain text (.txt), brat (.txt with .ann), TimeML (.tml, .xml), MAVEN-ERE and JSON Lines (.jsonl)"


@dataclass
class Reading:
    documents: list[Document] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)

    def require_documents(self) -> "Reading":
        if not self.documents:
            causes = "\n".join(str(problem) for problem in (self.problems or self.notices)[:20])
            raise InputError(f"No document could be read.\n{causes}".strip())
        return self


def read_paths(paths: Iterable[Path]) -> Reading:
    """Reads files and folders. Naming either half of a brat pair brings the other."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        files = _files_under(path) if path.is_dir() else [path, *_brat_partners(path)]
        if not files:
            raise InputError(f"{path} holds no files. DocSEP reads {_SUPPORTED}.")
        found |= {file.parent.resolve() / file.name: file for file in files}
    return read_files([SourceFile(PurePosixPath(file.as_posix()), file) for file in found.values()])


def is_clutter(name: PurePosixPath | Path) -> bool:
    """Files that operating systems and editors leave behind."""
    return any((part[0] == "." and part != "..") or part in ("__MACOSX", "Thumbs.db") for part in name.parts)


def _files_under(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.is_file() and not is_clutter(file.relative_to(folder))]


def _brat_partners(path: Path) -> list[Path]:
    if path.suffix.lower() not in (".txt", ".ann"):
        return []
    other = ".ann" if path.suffix.lower() == ".txt" else ".txt"
    spellings = (path.with_suffix(suffix) for suffix in (other, other.upper(), other.title()))
    return [partner for partner in spellings if partner.is_file()][:1]


def read_files(files: Sequence[SourceFile], on_file: Callable[[int], None] | None = None) -> Reading:
    files = sorted(files, key=lambda file: file.name)
    standoff = {file.name.with_suffix(""): file for file in files if file.suffix == ".ann"}
    texts = {file.name.with_suffix("") for file in files if file.suffix == ".txt"}
    reading = Reading()
    named: list[tuple[tuple[str, ...], Document]] = []
    for number, file in enumerate(files):
        if on_file:
            on_file(number)
        stem = file.name.with_suffix("")
        partner = standoff.get(stem) if file.suffix == ".txt" else None
        findings = Findings(str((partner or file).name))
        documents: list[Document] = []
        try:
            if file.suffix == ".ann" and stem not in texts:
                raise UnreadableFile(f"These brat annotations have no text: {stem.name}.txt must lie beside them.")
            documents = _read_file(file, partner, findings)
        except UnreadableFile as error:
            reading.problems.append(Problem(str(file.name), error.line, str(error)))
        if len(documents) == 1:
            named.append((stem.parts, documents[0]))
        else:
            named += [((*stem.parts, document.name), document) for document in documents]
        reading.problems += sorted(findings.problems, key=lambda problem: problem.line or 0)
        reading.notices += dict.fromkeys(findings.notices)
    reading.documents = list(_with_distinct_names(named, reading.notices))
    return reading


def _read_file(file: SourceFile, standoff: SourceFile | None, findings: Findings) -> list[Document]:
    if file.suffix == ".txt":
        return [brat_reader.read(file, standoff, findings)]
    if file.suffix in (".tml", ".xml"):
        return [timeml_reader.read(file, findings)]
    if file.suffix in (".jsonl", ".json"):
        return list(_read_json_lines(file, findings))
    if file.suffix in _OTHER_DOCUMENTS:
        raise UnreadableFile(f"DocSEP does not read {file.suffix} files. Save it as plain text (.txt).")
    if file.suffix == ".zip":
        raise UnreadableFile("DocSEP does not read archives. Unpack it first.")
    if file.suffix == ".conf":
        findings.notice("brat's configuration is not read; labels take their standard meanings.")
    elif file.suffix != ".ann":
        findings.notice(f"Skipped: DocSEP reads {_SUPPORTED}.")
    return []


def _read_json_lines(file: SourceFile, findings: Findings) -> Iterator[Document]:
    lines = list(file.numbered_lines())
    if not lines:
        raise UnreadableFile("The file is empty.")
    if lines[0][1].strip() == "{" or lines[0][1].lstrip().startswith("["):
        raise UnreadableFile("This is one JSON value, not JSON Lines. Put each document on a line of its own.", 1)
    for number, line in lines:
        try:
            record = from_json(line)
        except ValueError as error:
            findings.problem(f"Not valid JSON: {str(error).replace('line 1 column', 'column')}.", number)
            continue
        try:
            if not isinstance(record, dict):
                raise UnreadableFile("Each line must be a JSON object.")
            reader = maven_ere_reader.read_record if "tokens" in record else jsonl.read_record
            yield reader(record, number, findings)
        except UnreadableFile as error:
            findings.problem(str(error), number)


def _with_distinct_names(named: list[tuple[tuple[str, ...], Document]], notices: list[Problem]) -> Iterator[Document]:
    """Where names clash, puts as many of the enclosing folders in front as tell them apart."""
    clashes = defaultdict(list)
    for parts, _ in named:
        clashes[parts[-1]].append(parts)
    depths = {name: _distinguishing_depth(paths) for name, paths in clashes.items()}
    taken = Counter(name for name, paths in clashes.items() if len(paths) == 1)
    for parts, document in named:
        name = parts[-1]
        if len(clashes[name]) > 1:
            name = "-".join(part for part in parts[-depths[name] :] if part not in ("/", ".."))
            taken[name] += 1
            name += f" ({taken[name]})" if taken[name] > 1 else ""
            message = f"Several documents are named {parts[-1]!r}; this one is called {name!r}."
            notices.append(Problem(str(PurePosixPath(*parts)), None, message))
        yield replace(document, name=name)


def _distinguishing_depth(paths: list[tuple[str, ...]]) -> int:
    depth, distinct = 1, len(set(paths))
    while len({path[-depth:] for path in paths}) < distinct:
        depth += 1
    return depth

"""Input files, wherever they come from, and what reading one of them yields."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from bs4.dammit import UnicodeDammit

from annotation.documents import Document, Link, Span, fragments_fault, link_fault
from annotation.errors import InputError, Problem

MAX_FILE_BYTES = 500_000_000
MAX_DOCUMENT_CHARACTERS = 2_000_000


class UnreadableFile(InputError):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class SourceFile:
    name: PurePosixPath  # as the user knows it; an upload is stored under another
    path: Path

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    def read_bytes(self) -> bytes:
        try:
            if self.path.stat().st_size > MAX_FILE_BYTES:
                raise UnreadableFile(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
            return self.path.read_bytes()
        except OSError as error:
            raise UnreadableFile(f"Cannot open {self.name.name}: {error.strerror}.") from error

    def read_text(self) -> str:
        """The text without its byte order mark, line ends untouched."""
        content = self.read_bytes()
        text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
        if text is None or "\0" in text:
            raise UnreadableFile(f"{self.name.name} is not plain text. Save it as UTF-8 text.")
        return text

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        """Lines that hold something. Unlike `splitlines`, a form feed or U+2028 ends no line."""
        lines = unify_line_ends(self.read_text()).split("\n")
        return ((number, line) for number, line in enumerate(lines, start=1) if line.strip())


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass
class Findings:
    """What one file's reader has to say: problems lose something, notices only inform."""

    file: str
    problems: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)

    def problem(self, message: str, line: int | None = None) -> None:
        self.problems.append(Problem(self.file, line, message))

    def notice(self, message: str) -> None:
        self.notices.append(Problem(self.file, None, message))


def check_text(text: str) -> None:
    if not text.strip():
        raise UnreadableFile("The document has no text.")
    if "\0" in text:
        raise UnreadableFile("The document's text holds a NUL character.")
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise UnreadableFile(
            f"The document has {len(text):,} characters; the limit is {MAX_DOCUMENT_CHARACTERS:,}. Split it."
        )


def assemble(
    blank: Document,
    spans: Iterable[tuple[int | None, Span]],
    links: Iterable[tuple[int | None, Link]],
    findings: Findings,
) -> Document:
    """Adds the sound spans and links, each given with its line, and reports the others."""
    check_text(blank.text)
    kept_spans: dict[str, Span] = {}
    span_lines = {}
    for line, span in spans:
        if fault := "repeats an id" if span.id in kept_spans else fragments_fault(span.fragments, len(blank.text)):
            findings.problem(f"Span {span.id} {fault}.", line)
        else:
            kept_spans[span.id], span_lines[span.id] = span, line
    for span in list(kept_spans.values()):
        for argument in span.arguments:
            if argument.target not in kept_spans:
                findings.problem(
                    f"The {argument.role} of {span.id} points to {argument.target!r}, "
                    "which is not a span of this document.",
                    span_lines[span.id],
                )
                sound = tuple(other for other in span.arguments if other.target in kept_spans)
                kept_spans[span.id] = replace(span, arguments=sound)
    kept_links: dict[str, Link] = {}
    for line, link in links:
        if fault := "repeats an id" if link.id in kept_links else link_fault(link, kept_spans):
            findings.problem(f"Link {link.id} {fault}.", line)
        else:
            kept_links[link.id] = link
    return replace(blank, spans=tuple(kept_spans.values()), links=tuple(kept_links.values()))

"""Input files, wherever they come from, and what reading one of them yields."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import IO

from bs4.dammit import UnicodeDammit

from annotation.documents import Document, Link, Span, fragments_fault, link_fault
from annotation.errors import InputError, Problem

MAX_FILE_BYTES = 500_000_000
# Anything but JSON Lines is held in memory whole.
MAX_WHOLE_BYTES = 100_000_000
MAX_DOCUMENT_CHARACTERS = 2_000_000


class UnreadableFile(InputError):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class SourceFile:
    name: PurePosixPath  # as the user knows it; an upload is stored under another
    size: int
    opener: Callable[[], IO[bytes]]

    @classmethod
    def at(cls, path: Path, name: str | None = None) -> "SourceFile":
        return cls(PurePosixPath(name or path.as_posix()), path.stat().st_size, lambda: path.open("rb"))

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    @contextmanager
    def opened(self, limit: int) -> Iterator[IO[bytes]]:
        if self.size > limit:
            raise UnreadableFile(f"The file is larger than the limit for its kind, {limit // 10**6} MB. Split it.")
        try:
            with self.opener() as stream:
                yield stream
        except OSError as error:
            raise UnreadableFile(f"Cannot open {self.name.name}: {error.strerror or error}.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
            raise UnreadableFile(f"Cannot unpack {self.name.name}: {error}.") from error

    def read_bytes(self, limit: int = MAX_WHOLE_BYTES) -> bytes:
        with self.opened(limit) as stream:
            return stream.read(self.size)

    def read_text(self, limit: int = MAX_WHOLE_BYTES, is_html: bool = False) -> str:
        """The text without its byte order mark, line ends untouched."""
        content = self.read_bytes(limit)
        text = (
            UnicodeDammit(content, is_html=is_html, user_encodings=_ENCODINGS[is_html]).unicode_markup
            if content
            else ""
        )
        if text is None or "\0" in text:
            raise self._not_text()
        return text

    def streamed_lines(self) -> Iterator[str]:
        """For a file of any size, so the encoding is told from its start alone."""
        with self.opened(self.size) as stream:
            start = UnicodeDammit(stream.read(_SAMPLE_BYTES).rstrip(_NOT_ASCII), user_encodings=_ENCODINGS[False])
            stream.seek(0)
            try:
                text = io.TextIOWrapper(stream, start.original_encoding or "utf-8", newline="")
                while line := text.readline(_MAX_LINE_CHARACTERS):
                    if "\0" in line or len(line) == _MAX_LINE_CHARACTERS:
                        raise self._not_text()
                    yield line.removeprefix("\ufeff")
            except UnicodeDecodeError as error:
                raise self._not_text() from error

    def _not_text(self) -> UnreadableFile:
        return UnreadableFile(f"{self.name.name} is not plain text. Save it as UTF-8 text.")

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        """Lines that hold something. Unlike `splitlines`, a form feed or U+2028 ends no line."""
        lines = unify_line_ends(self.read_text()).split("\n")
        return ((number, line) for number, line in enumerate(lines, start=1) if line.strip())


# A web page may declare its own encoding, which Windows-1252 must not pre-empt.
_ENCODINGS = {False: ["utf-8", "windows-1252"], True: ["utf-8"]}
_SAMPLE_BYTES = _MAX_LINE_CHARACTERS = 2**20
_NOT_ASCII = bytes(range(128, 256))  # a sample must not end within a character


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
        if (notice := Problem(self.file, None, message)) not in self.notices:
            self.notices.append(notice)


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

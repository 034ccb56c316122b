"""Writes documents in a chosen format, and lists what that format cannot hold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pathvalidate import sanitize_filename

from annotation.documents import Document
from annotation.errors import InputError
from annotation.formats import brat_writer, jsonl, maven_ere_writer, timeml_writer


class Format(StrEnum):
    BRAT = "brat"
    JSONL = "jsonl"
    MAVEN_ERE = "maven-ere"
    TIMEML = "timeml"


@dataclass(frozen=True)
class Export:
    files: dict[str, str]
    left_out: dict[str, int]

    def save(self, folder: Path) -> None:
        """Never replaces a file with different content: it may be someone's annotations."""
        contents = {folder / name: content.encode() for name, content in self.files.items()}
        for path, content in contents.items():
            if path.exists() and path.read_bytes() != content:
                raise InputError(f"{path} already exists with other content. Choose another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in contents.items():
            path.write_bytes(content)


def export(documents: Sequence[Document], target: Format) -> Export:
    losses: Counter[str] = Counter()
    files: dict[str, str] = {}
    if target in (Format.JSONL, Format.MAVEN_ERE):
        write_record = jsonl.write_record if target is Format.JSONL else maven_ere_writer.write_record
        # A file that holds one document gives it its name.
        stem = _file_stems(documents, losses)[0] if len(documents) == 1 else "documents"
        files[f"{stem}.jsonl"] = "".join(f"{write_record(document, losses)}\n" for document in documents)
    else:
        for stem, document in zip(_file_stems(documents, losses), documents, strict=True):
            if target is Format.BRAT:
                files |= {f"{stem}.txt": document.text, f"{stem}.ann": brat_writer.write(document, losses)}
            else:
                files[f"{stem}.tml"] = timeml_writer.write(document, losses)
    return Export(files, dict(sorted((+losses).items())))


def _file_stems(documents: Sequence[Document], losses: Counter[str]) -> list[str]:
    stems, taken = [], set()
    for document in documents:
        # The suffix keeps a trailing dot or space in the name from being trimmed.
        safe = sanitize_filename(f"{document.name[:240].lstrip('.')}.txt", replacement_text="_")
        stem = base = safe.removesuffix(".txt") or "document"
        copy = 1
        while stem.casefold() in taken:
            copy += 1
            stem = f"{base} ({copy})"
        taken.add(stem.casefold())
        losses["document names that a file name cannot hold"] += stem != document.name
        stems.append(stem)
    return stems

"""Reads zip archives in place. Nothing is unpacked to disk, so no name in one can lead anywhere."""

import zipfile
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from bs4.dammit import UnicodeDammit

from annotation.formats.sources import MAX_FILE_BYTES, SourceFile, UnreadableFile

MAX_FILES = 50_000
MAX_UNPACKED_BYTES = 4_000_000_000

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def is_clutter(name: PurePosixPath | Path) -> bool:
    """Files that operating systems and editors leave behind."""
    return any(
        (part[0] == "." and part != "..") or part.startswith("~$") or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in name.parts
    )


def open_zip(file: SourceFile, open_files: ExitStack, max_unpacked: int = MAX_UNPACKED_BYTES) -> zipfile.ZipFile:
    """A member never gives more bytes than its listed size, so the list is enough to refuse by."""
    try:
        with ExitStack() as attempt:
            archive = attempt.enter_context(zipfile.ZipFile(attempt.enter_context(file.opened(MAX_FILE_BYTES))))
            open_files.push(attempt.pop_all())
    except (UnreadableFile, ValueError) as error:
        raise UnreadableFile(f"The file is damaged, too large, or not what its name says. {error}") from error
    require_within_limits((member.file_size for member in archive.infolist()), max_unpacked)
    if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
        raise UnreadableFile("The archive has a password. Make one without.")
    # Other methods unpack a whole block at once, however large it grows.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise UnreadableFile("The archive uses an unusual compression. Make it again as an ordinary zip file.")
    return archive


def require_within_limits(sizes: Iterable[int], max_bytes: int = MAX_UNPACKED_BYTES) -> None:
    listed = list(sizes)
    if len(listed) > MAX_FILES:
        raise UnreadableFile(f"There are {len(listed):,} files; the limit is {MAX_FILES:,}. Import them in parts.")
    if sum(listed) > max_bytes:
        raise UnreadableFile(f"Unpacked, this is {sum(listed) // 10**6:,} MB; the limit is {max_bytes // 10**6:,} MB.")


def members_of(file: SourceFile, open_files: ExitStack) -> list[SourceFile]:
    """Named as if the archive were a folder."""
    archive = open_zip(file, open_files)
    named = ((_path_of(member), member) for member in archive.infolist() if not member.is_dir())
    return [
        SourceFile(file.name / path, member.file_size, partial(archive.open, member))
        for path, member in named
        if path.name and not is_clutter(path)
    ]


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    # macOS writes UTF-8 without saying so.
    if not member.flag_bits & _UTF8_NAME and not name.isascii():
        name = UnicodeDammit(name.encode("cp437", "replace"), user_encodings=["utf-8", "cp437"]).unicode_markup or name
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))

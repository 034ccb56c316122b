"""The data folder, and the secret key kept in it."""

import os
import secrets
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from annotation.errors import InputError


def default_folder(name: str) -> Path:
    return user_data_path(name, appauthor=False)


def data_folder() -> Path:
    folder = Path(os.environ.get("DOCSEP_HOME") or default_folder("docsep")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def private_file(path: Path) -> Path:
    """Creates the file for its owner's eyes only, since the data folder may be one that others can list."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not private_file(path).read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def sole_use(folder: Path) -> BaseFileLock:
    """Held for as long as the lock is referred to."""
    lock = FileLock(folder / "server.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(f"A DocSEP server is already running on {folder}.") from error
    return lock

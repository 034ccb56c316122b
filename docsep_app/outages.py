"""Tells a full disk and a service that is down from a fault of DocSEP's own."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InterfaceError, OperationalError

from annotation.errors import DISK_FULL, InputError

NO_DATABASE = "The database cannot be reached just now. Nothing that was saved is lost; try again shortly."


class Unavailable(InputError):
    """A service is down, and may come back."""


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def is_disk_full(error: BaseException) -> bool:
    return any(
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(cause, "sqlstate", "") == "53100"
        for cause in _causes(error)
    )


def describe_outage(error: BaseException) -> str | None:
    if is_disk_full(error):
        return DISK_FULL
    return NO_DATABASE if isinstance(error, OperationalError | InterfaceError) else None


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    """For a command, whose operator needs the database's own words."""
    try:
        yield
    except DatabaseError as error:
        raise InputError(f"Cannot use the database: {error}") from error

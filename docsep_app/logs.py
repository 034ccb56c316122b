"""Keeps secrets and users' text out of the logs."""

import logging
import traceback
from copy import copy
from typing import Any


class DiscreetFormatter(logging.Formatter):
    """Gives each error's type and where it arose, but never its message, which can quote anything."""

    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        record.exc_text = None
        if isinstance(record.args, tuple):
            record.args = tuple(type(a).__name__ if isinstance(a, BaseException) else a for a in record.args)
        return super().format(record)

    def formatException(self, exception_info: Any) -> str:
        lines, error, seen = list[str](), exception_info[1], set[int]()
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            code = (
                getattr(error, "errno", None)
                or getattr(error, "sqlstate", None)
                or getattr(error, "sqlite_errorname", "")
            )
            lines += [
                f"{type(error).__module__}.{type(error).__name__} {code}\n",
                *traceback.format_tb(error.__traceback__),
            ]
            error = error.__cause__ or error.__context__
        return "".join(lines).rstrip()

"""Errors and findings that are meant for the user's eyes."""

from dataclasses import dataclass

from pydantic import ConfigDict, ValidationError

# Records always carry every field when serialised, so API clients need not treat any as optional.
RECORD_CONFIG = ConfigDict(json_schema_serialization_defaults_required=True)

DISK_FULL = "The disk is full. Nothing that was saved before is lost: free some space, and try again."


class InputError(Exception):
    """Something the user can put right. The message gives the bad value, the cause and the way forward."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A finding about one file, with its line where there is one."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.message}"


def describe_validation_error(error: ValidationError, limit: int = 3) -> str:
    """One line naming the first few fields that failed, and why."""
    parts = []
    for item in error.errors()[:limit]:
        message = item["msg"].removeprefix("Value error, ")
        field = ".".join(str(step) for step in item["loc"])
        parts.append(f"{field}: {message}" if field else message)
    return "; ".join(parts)

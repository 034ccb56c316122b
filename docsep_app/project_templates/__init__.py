"""What a new project starts with: a schema in TOML and guidelines in Markdown, under one name."""

import tomllib
from enum import StrEnum
from importlib.resources import files

from annotation.schema import Schema


class Template(StrEnum):
    CONTRACTS = "contracts"
    WIKIPEDIA = "wikipedia"
    GENERAL = "general"

    def schema(self) -> Schema:
        return Schema.model_validate(tomllib.loads(self._read("toml")))

    def guidelines(self) -> str:
        return self._read("md")

    def _read(self, extension: str) -> str:
        return (files(__name__) / f"{self}.{extension}").read_text(encoding="utf-8")

"""The file that says which index of a knowledge base's folder is complete, and what went into it."""

from pathlib import Path

from pydantic import BaseModel, Field

from annotation.errors import RECORD_CONFIG, InputError, Problem
from annotation.folders import read_json_record

FORMAT_VERSION = 1
MANIFEST_FILE = "knowledge.json"
INDEX_FOLDER = r"index-[0-9a-f]{16}"


class SourceReport(BaseModel):
    model_config = RECORD_CONFIG

    name: str
    kind: str
    rows: int = 0
    complete: bool = False
    triples: int = 0
    left_out: dict[str, int] = {}  # rows, by their relation or another reason
    problem_count: int = 0
    problems: list[Problem] = []

    def describe_left_out(self) -> str:
        return ", ".join(f"{reason} ({number:,})" for reason, number in self.left_out.items())


class KnowledgeManifest(BaseModel):
    model_config = RECORD_CONFIG

    format_version: int = FORMAT_VERSION
    digest: str  # of the sources' contents
    folder: str = Field(pattern=f"^{INDEX_FOLDER}$")
    engine: str
    events: int
    triples: int
    sources: list[SourceReport]


def read_manifest(folder: Path) -> KnowledgeManifest:
    path = folder / MANIFEST_FILE
    if not path.is_file():
        raise InputError(
            f"{folder} holds no finished knowledge base. `docsep knowledge index` makes one, or resumes its import."
        )
    manifest = read_json_record(path, KnowledgeManifest)
    if manifest.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has knowledge format {manifest.format_version}. Upgrade DocSEP to read it.")
    return manifest

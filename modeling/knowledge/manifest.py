"""The file that says which index of a knowledge base's folder is complete, and what went into it."""

from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from annotation.errors import RECORD_CONFIG, InputError, Problem, describe_validation_error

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
    try:
        manifest = KnowledgeManifest.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise InputError(f"{path} is damaged: {describe_validation_error(error)}.") from error
    if manifest.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has knowledge format {manifest.format_version}. Upgrade DocSEP to read it.")
    return manifest

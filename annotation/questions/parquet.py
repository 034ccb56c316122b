"""Copies a dataset folder as Parquet."""

import shutil
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from annotation.folders import new_folder
from annotation.questions.card import dataset_card
from annotation.questions.columns import RECORD_TYPES, columns_of
from annotation.questions.folder import read_manifest, read_records
from annotation.questions.records import CARD_FILE, MANIFEST_FILE, Question

_QUESTIONS_PER_GROUP, _DOCUMENTS_PER_GROUP = 5000, 100


def write_parquet(source: Path, folder: Path) -> None:
    manifest = read_manifest(source)
    with new_folder(folder) as scratch:
        for stem, record_type in RECORD_TYPES.items():
            schema = pa.schema(_arrow_type(columns_of(record_type)))
            rows = (record.model_dump(mode="json") for _, record in read_records(source / f"{stem}.jsonl", record_type))
            with ParquetWriter(scratch / f"{stem}.parquet", schema) as writer:
                while group := list(
                    islice(rows, _QUESTIONS_PER_GROUP if record_type is Question else _DOCUMENTS_PER_GROUP)
                ):
                    writer.write_table(pa.Table.from_pylist(group, schema))
        (scratch / CARD_FILE).write_bytes(dataset_card(manifest, "parquet").encode())
        shutil.copyfile(source / MANIFEST_FILE, scratch / MANIFEST_FILE)


def _arrow_type(shape: str | list[dict[str, Any]]) -> Any:
    if isinstance(shape, str):
        return pa.type_for_alias(shape)
    return pa.struct(
        [
            (c["name"], pa.list_(_arrow_type(c["list"])) if "list" in c else _arrow_type(c.get("struct") or c["dtype"]))
            for c in shape
        ]
    )

"""The columns of a dataset's files, in the notation of Hugging Face's dataset cards."""

from typing import Any, get_args, get_origin

from pydantic import BaseModel

from annotation.questions.records import DatasetDocument, GoldGraph, Question
from annotation.questions.settings import SPLITS

RECORD_TYPES: dict[str, type[BaseModel]] = {
    **dict.fromkeys(SPLITS, Question),
    "documents": DatasetDocument,
    "graphs": GoldGraph,
}


def columns_of(record_type: type[BaseModel]) -> list[dict[str, Any]]:
    """Stated outright, since no reader can infer the type of a list that is empty in the first rows."""
    return [{"name": name, **_shape(field.annotation)} for name, field in record_type.model_fields.items()]


def _shape(annotation: Any) -> dict[str, Any]:
    if get_origin(annotation) is list:
        (item,) = _shape(get_args(annotation)[0]).values()
        return {"list": item}
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return {"struct": columns_of(annotation)}
    return {"dtype": {int: "int64", bool: "bool"}.get(annotation, "string")}

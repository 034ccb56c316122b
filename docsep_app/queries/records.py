"""The base of everything that the API sends."""

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG


class Record(BaseModel):
    model_config = RECORD_CONFIG

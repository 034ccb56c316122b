from typing import Literal

from pydantic import BaseModel


class Finding(BaseModel):
    """Only damage and bad settings fail."""

    subject: str
    outcome: Literal["ok", "warning", "failed"]
    message: str

import json
from typing import Any

from django.db import models


class OrderedJSONField(models.Field):
    """JSON as text, since PostgreSQL's own type reorders keys."""

    def get_internal_type(self) -> str:
        return "TextField"

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value)

    def from_db_value(self, value: str | None, *context: object) -> Any:
        return None if value is None else json.loads(value)

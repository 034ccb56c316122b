from collections.abc import Mapping
from typing import Literal

from docsep_app.models import AdminAction, User


def record(
    actor: User | None,
    project_id: int | None,
    action: str,
    details: Mapping[str, object],
    through: Literal["page", "token", "command"],
) -> None:
    shown = ", ".join(f"{key.replace('_', ' ')}: {str(value)[:200]}" for key, value in details.items())
    AdminAction.objects.create(actor=actor, project_id=project_id, action=action, details=shown, through=through)

"""Where a job's files live. Each job has a random key, so a folder never outlives its meaning."""

from pathlib import Path
from typing import Literal
from uuid import UUID

from django.conf import settings


def job_folder(area: Literal["uploads", "exports", "datasets", "knowledge", "runs", "suggesters"], key: UUID) -> Path:
    (settings.DOCSEP_HOME / area).mkdir(mode=0o700, exist_ok=True)
    return settings.DOCSEP_HOME / area / key.hex


def job_log(key: UUID) -> Path:
    (settings.DOCSEP_HOME / "logs").mkdir(mode=0o700, exist_ok=True)
    return settings.DOCSEP_HOME / "logs" / f"{key.hex}.log"

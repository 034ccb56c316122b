"""An S3-compatible bucket."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

from docsep_app.outages import Unavailable


class Bucket(S3Storage):
    """A missing object raises FileNotFoundError, and any other failure Unavailable."""

    def __init__(self, **options: Any) -> None:
        # Many S3-compatible servers refuse AWS's newer checksums. Each object's name is its own.
        checksums = {"request_checksum_calculation": "when_required", "response_checksum_validation": "when_required"}
        config = Config(connect_timeout=5, retries={"mode": "standard", "max_attempts": 3}, **checksums)
        super().__init__(client_config=config, **options)

    def put(self, name: str, path: Path) -> None:
        with _explaining(), path.open("rb") as file:
            self.save(name, file)

    def get(self, name: str, path: Path) -> None:
        with _explaining(), self.open(name) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)

    def remove(self, name: str) -> None:
        with _explaining():
            self.delete(name)

    def size_of(self, name: str) -> int:
        with _explaining():
            return int(self.size(name))


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except (Boto3Error, BotoCoreError, ClientError) as error:
        code = error.response["Error"]["Code"] if isinstance(error, ClientError) else type(error).__name__
        if code in ("404", "NoSuchKey"):
            raise FileNotFoundError("A file is missing from the storage bucket.") from error
        raise Unavailable(
            f"The storage bucket cannot be used ({code}). Check DOCSEP_STORAGE_URL and AWS's variables."
        ) from error

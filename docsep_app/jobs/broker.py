"""Kombu's file broker, with each message put in place whole. Its own lets a worker read one that is still empty."""

import time
from pathlib import Path
from typing import Any
from uuid import uuid4

from kombu.transport import filesystem
from kombu.utils.json import dumps

from annotation.folders import write_atomically


class Channel(filesystem.Channel):
    # Its two base classes name the second parameter differently.
    def _put(self, queue: str, message: Any, **options: Any) -> None:  # type: ignore[override]
        name = f"{round(time.monotonic() * 1000)}_{uuid4()}.{queue}.msg"
        write_atomically(Path(self.data_folder_out, name), dumps(message))


class Transport(filesystem.Transport):
    Channel = Channel

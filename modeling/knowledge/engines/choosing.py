"""Which engine an index folder uses: a server if it names one, and otherwise tantivy."""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel, Field

from annotation.errors import InputError
from annotation.folders import write_atomically
from modeling.knowledge.engines.address import configured_url, public_address
from modeling.knowledge.engines.embedded import EmbeddedEngine
from modeling.knowledge.engines.interface import Engine

SERVER_FILE = "server.json"


class _OnServer(BaseModel):
    address: str
    index: str = Field(pattern=r"^docsep-[0-9a-f]{32}$")


def assign_server(folder: Path, url: str) -> None:
    if not (path := folder / SERVER_FILE).exists():
        place = _OnServer(address=public_address(url), index=f"docsep-{uuid4().hex}")
        write_atomically(path, place.model_dump_json())


def open_engine(folder: Path, url: str = "") -> Engine:
    """The address that was stored has no password, and the server may have moved, so a given one comes first."""
    if not (path := folder / SERVER_FILE).exists():
        return EmbeddedEngine(folder)
    # Imported here, because the servers' clients would slow the start of every command.
    from modeling.knowledge.engines.server import ServerEngine

    place = _OnServer.model_validate_json(path.read_bytes())
    return ServerEngine(url or configured_url() or place.address, place.index)


def discard_index(folder: Path, url: str = "") -> None:
    """A server that is gone for good must not block this, so its index may be left behind."""
    with suppress(InputError), closing(open_engine(folder, url)) as engine:
        engine.drop()
    shutil.rmtree(folder)

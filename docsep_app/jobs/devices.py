"""What the workers of this machine can compute on. Asks NVIDIA's own tool, since the worker never loads torch."""

import os
import platform
import shutil
import subprocess
from typing import NamedTuple

from annotation.errors import InputError


class Device(NamedTuple):
    description: str
    cards: str = ""  # as CUDA_VISIBLE_DEVICES takes them


def processor() -> Device:
    return Device(f"CPU, {os.cpu_count()} cores")


def training_devices(cards_per_job: int = 1) -> list[Device]:
    """One for each card that this process may use, or else the processor."""
    cards = _cards()
    if cards_per_job > max(1, len(cards)):
        raise InputError(f"A job cannot have {cards_per_job} cards: this machine offers {len(cards)}.")
    groups = zip(*[iter(cards)] * cards_per_job, strict=False)
    found = [
        Device(" + ".join(c.description for c in group)[:200], ",".join(c.cards for c in group)) for group in groups
    ]
    is_apple = (platform.system(), platform.machine()) == ("Darwin", "arm64")
    return found or [Device("Apple's GPU") if is_apple else processor()]


def _cards() -> list[Device]:
    if not (program := shutil.which("nvidia-smi")):
        return []
    query = [program, "--query-gpu=index,uuid,name", "--format=csv,noheader"]
    listing = subprocess.run(query, capture_output=True, text=True, timeout=60, check=False)
    rows = [line.split(", ", 2) for line in listing.stdout.splitlines()] if listing.returncode == 0 else []
    known = {key: Device(f"GPU {index}: {name}", uuid) for index, uuid, name in rows for key in (index, uuid)}
    allowed = os.environ.get("CUDA_VISIBLE_DEVICES", ",".join(index for index, _, _ in rows))
    # A part of a card, or a shortened id, is not in the listing.
    names = (name.strip() for name in allowed.split(","))
    return [known.get(name, Device(name, name)) for name in names if name in known or name.startswith(("MIG-", "GPU-"))]

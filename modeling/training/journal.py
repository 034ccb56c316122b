"""What a run reports while it trains, as files that the terminal and the web pages both read."""

import shutil
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG, InputError
from annotation.folders import write_atomically

MAIN_PHASE = "Training"


class Progress(BaseModel):
    stage: str
    done: int = 0
    total: int = 0


class Metric(BaseModel):
    model_config = RECORD_CONFIG

    phase: str = MAIN_PHASE
    step: int  # within its phase
    loss: float
    parts: dict[str, float] = {}
    validation_accuracy: float | None = None


class Journal:
    def __init__(self, folder: Path, listener: Callable[[Progress], None] | None = None) -> None:
        self.folder = folder
        self.checkpoint_path = folder / "checkpoint" / "state.pt"
        self.notes: list[str] = []
        self.figures: dict[str, float] = {}
        self._progress_path = folder / "progress.json"
        self._metrics_path = folder / "metrics.jsonl"
        self._log_path = folder / "log.txt"
        self._listener = listener
        self._stage = ""
        self._started = time.monotonic()
        self.earlier_seconds = 0.0  # up to the checkpoint that this attempt resumed from

    @property
    def seconds(self) -> float:
        return round(self.earlier_seconds + time.monotonic() - self._started, 1)

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        if stage != self._stage:
            self._stage = stage
            self.log(stage)
        progress = Progress(stage=stage, done=done, total=total)
        write_atomically(self._progress_path, progress.model_dump_json())
        if self._listener:
            self._listener(progress)

    def progress(self) -> Progress | None:
        try:
            return Progress.model_validate_json(self._progress_path.read_bytes())
        except FileNotFoundError:
            return None

    def standing(self) -> tuple[str, int, int]:
        progress = self.progress() or Progress(stage="Starting")
        return progress.stage, progress.done, progress.total

    def note(self, text: str) -> None:
        """For what a reader of the result should know."""
        self.notes.append(text)
        self.log(text)

    def log(self, text: str) -> None:
        self._append(self._log_path, f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}Z  {text}")

    def log_lines(self) -> list[str]:
        return [line.decode(errors="replace") for line in _whole_lines(self._log_path)]

    def record(self, metric: Metric) -> None:
        self._append(self._metrics_path, metric.model_dump_json(exclude_none=True))

    def metrics(self) -> list[Metric]:
        return [Metric.model_validate_json(line) for line in _whole_lines(self._metrics_path)]

    def keep_metrics(self, count: int) -> None:
        """Steps past the checkpoint will be taken again."""
        kept = _whole_lines(self._metrics_path)[:count]
        write_atomically(self._metrics_path, "".join(f"{line.decode()}\n" for line in kept))

    def require_unchanged(self, name: str, digest: str) -> None:
        """For an input that the settings only name, so that a run never resumes with another."""
        path = self.checkpoint_path.with_name(f"{name}.digest")
        if self.checkpoint_path.exists() and path.exists() and path.read_text() != digest:
            raise InputError(f"The {name} has changed since this run began. Put it back, or start a new run.")
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, digest)

    def forget_progress(self) -> None:
        self._progress_path.unlink(missing_ok=True)

    def tidy(self) -> None:
        shutil.rmtree(self.checkpoint_path.parent, ignore_errors=True)
        self.forget_progress()

    def _append(self, path: Path, line: str) -> None:
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")


class SilentJournal(Journal):
    """For every process of a run but the first, which alone writes."""

    def report(self, stage: str, done: int = 0, total: int = 0) -> None: ...

    def keep_metrics(self, count: int) -> None: ...

    def require_unchanged(self, name: str, digest: str) -> None: ...

    def _append(self, path: Path, line: str) -> None: ...


def _whole_lines(path: Path) -> list[bytes]:
    # What follows the last line end is empty, or still being written.
    return path.read_bytes().split(b"\n")[:-1] if path.exists() else []

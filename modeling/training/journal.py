"""What a run reports while it trains, as files that the terminal and the web pages both read."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel

from annotation.errors import RECORD_CONFIG
from annotation.folders import write_atomically


class Progress(BaseModel):
    stage: str
    done: int = 0
    total: int = 0


class Metric(BaseModel):
    model_config = RECORD_CONFIG

    step: int
    loss: float
    parts: dict[str, float] = {}
    validation_accuracy: float | None = None


class Journal:
    def __init__(self, folder: Path, listener: Callable[[Progress], None] | None = None) -> None:
        self.checkpoint_path = folder / "checkpoint.pt"
        self.notes: list[str] = []
        self._progress_path = folder / "progress.json"
        self._metrics_path = folder / "metrics.jsonl"
        self._listener = listener

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        progress = Progress(stage=stage, done=done, total=total)
        write_atomically(self._progress_path, progress.model_dump_json())
        if self._listener:
            self._listener(progress)

    def progress(self) -> Progress | None:
        try:
            return Progress.model_validate_json(self._progress_path.read_bytes())
        except FileNotFoundError:
            return None

    def record(self, metric: Metric) -> None:
        with self._metrics_path.open("a", encoding="utf-8") as file:
            file.write(f"{metric.model_dump_json(exclude_none=True)}\n")

    def metrics(self) -> list[Metric]:
        lines = self._metrics_path.read_bytes().split(b"\n") if self._metrics_path.exists() else []
        # What follows the last line end is empty, or still being written.
        return [Metric.model_validate_json(line) for line in lines[:-1]]

    def forget_after(self, step: int) -> None:
        """Steps past the checkpoint will be taken again."""
        kept = (f"{metric.model_dump_json(exclude_none=True)}\n" for metric in self.metrics() if metric.step <= step)
        write_atomically(self._metrics_path, "".join(kept))

    def forget_progress(self) -> None:
        self._progress_path.unlink(missing_ok=True)

    def tidy(self) -> None:
        self.checkpoint_path.unlink(missing_ok=True)
        self.forget_progress()

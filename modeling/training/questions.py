"""Training and scoring for a model that takes a batch of questions at a time."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from torch import Tensor
from torch.nn import functional

from modeling.batching import in_batches
from modeling.data.dataset import Example, Prompt, TrainingData
from modeling.training.journal import MAIN_PHASE, Journal
from modeling.training.neural import GradientModel
from modeling.training.phases import Phase, by_length


class QuestionModel(GradientModel):
    scoring_batch: ClassVar[int] = 256

    @abstractmethod
    def option_scores(self, prompts: Sequence[Prompt]) -> Tensor:
        """(prompts, options)"""

    def length(self, prompt: Prompt) -> int:
        """Questions of like length are batched together."""
        return len(prompt.context)

    def phases(self, data: TrainingData, journal: Journal) -> list[Phase]:
        journal.report("Reading the questions")
        lengths = {example: self.length(example.prompt) for example in data.train}
        epoch = partial(by_length, data.train, lengths.__getitem__, self.settings.batch_size)
        return [Phase(MAIN_PHASE, self.settings.steps, epoch, self.losses)]

    def losses(self, batch: list[Example]) -> dict[str, Tensor]:
        scores = self.option_scores([example.prompt for example in batch])
        return self.losses_of(scores.float(), self.answers(batch))

    def losses_of(self, scores: Tensor, answers: Tensor) -> dict[str, Tensor]:
        return {"script": functional.cross_entropy(scores, answers)}

    def logits(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [row for batch in in_batches(prompts, self.scoring_batch) for row in self.option_scores(batch).tolist()]

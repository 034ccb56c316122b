"""Language models that are asked, and not trained."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from annotation.text import word_starts
from modeling.baselines.llm.backends import Backend, new_backend, saved_backend
from modeling.baselines.llm.prompts import (
    LEADS_ON,
    choice_prompt,
    lettered,
    read_choice,
    read_relation,
    relation_prompt,
)
from modeling.baselines.llm.replies import ask
from modeling.baselines.settings import LlmSettings
from modeling.data.dataset import Prompt, TrainingData
from modeling.interface import Model
from modeling.training.journal import Journal


class ZeroShot(Model):
    """The chosen option scores 1 and the others 0."""

    def __init__(self, settings: LlmSettings, backend: Backend) -> None:
        self.backend, self.most_words = backend, settings.document_words

    @property
    def ranks_any_number(self) -> bool:
        return False

    @classmethod
    def fit(cls, settings: LlmSettings, data: TrainingData, journal: Journal) -> Self:
        model = cls(settings, new_backend(settings, (text.text for text in data.texts)))
        journal.note(model.backend.description)
        if cut := sum(len(word_starts(text.text)) > settings.document_words for text in data.held_out):
            journal.note(
                f"{cut:,} of {len(data.held_out):,} held-out documents are longer than {settings.document_words:,} "
                "words. A prompt holds that many, nearest to the question's events."
            )
        return model

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]:
        return [
            [] if chosen is None else [float(option == chosen) for option in prompt.options]
            for prompt, chosen in zip(prompts, self.choices(prompts), strict=True)
        ]

    def choices(self, prompts: Sequence[Prompt]) -> list[int | None]:
        return self.pick([(prompt, prompt.options, {}) for prompt in prompts])

    def pick(self, questions: Sequence[tuple[Prompt, Sequence[int], Mapping[int, str]]]) -> list[int | None]:
        """Each prompt comes with the options to offer, and what is known of them."""
        worded = [choice_prompt(p, lettered(options), self.most_words, known) for p, options, known in questions]
        replies = zip(ask(self.backend, worded), questions, strict=True)
        return [read_choice(reply, prompt.text, lettered(options)) for reply, (prompt, options, _) in replies]

    def save(self, folder: Path) -> None:
        self.backend.save(folder)

    @classmethod
    def load(cls, settings: LlmSettings, folder: Path) -> Self:
        return cls(settings, saved_backend(settings, folder))


class ChainOfThought(ZeroShot):
    """Offers only the options that it has said follow, overlap or result from the last event; all, if there is none."""

    def choices(self, prompts: Sequence[Prompt]) -> list[int | None]:
        pairs = list({(p.text, p.context[-1], option): None for p in prompts for option in p.options})
        replies = ask(self.backend, [relation_prompt(*pair, self.most_words) for pair in pairs])
        relations = dict(zip(pairs, map(read_relation, replies), strict=True))
        chosen: dict[Prompt, int | None] = {}
        open_questions = []
        for prompt in prompts:
            known = {o: said for o in prompt.options if (said := relations[prompt.text, prompt.context[-1], o])}
            kept = [option for option, said in known.items() if said in LEADS_ON] or list(prompt.options)
            if known and len(kept) > 1:
                open_questions.append((prompt, kept, known))
            else:
                chosen[prompt] = kept[0] if known else None
        chosen.update(zip((prompt for prompt, _, _ in open_questions), self.pick(open_questions), strict=True))
        return [chosen[prompt] for prompt in prompts]

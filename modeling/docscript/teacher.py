"""How DocScript is trained: its phases, their batches and their losses (sections 5.2 and 5.5)."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, TypeVar

from torch import Tensor
from torch.nn import functional

from modeling.data.dataset import Example, Text, TrainingData, by_text
from modeling.docscript.graph_side import GraphSide
from modeling.docscript.instructions import TASKS, Instruction, draw, instruction_loss
from modeling.docscript.link_extractor import predict_out_of_fold
from modeling.docscript.link_labels import graph_of, labels_of, scores_of
from modeling.docscript.targets import Graph, targets_of
from modeling.training.journal import MAIN_PHASE, Journal
from modeling.training.phases import Phase, by_length

if TYPE_CHECKING:
    from modeling.docscript.model import DocScript

INSTRUCTION_PHASE = "Instruction tuning"
_PASSES, _FEWEST_STEPS, _MOST_STEPS = 15, 300, 3000
Batch = TypeVar("Batch")


class Teacher:
    """Holds all that comes from gold, which the model itself never does."""

    def __init__(self, model: "DocScript", data: TrainingData, journal: Journal) -> None:
        self._model, self._settings, self._data, self._journal = model, model.settings, data, journal
        settings, transformer = model.settings, model.backbone.transformer
        needs_gold = settings.order_weight or settings.uses_graph or settings.instruction_steps
        self._targets = {text: targets_of(text, gold) for text, gold in data.gold().items()} if needs_gold else {}
        if transformer.config.is_encoder_decoder and (settings.uses_graph or settings.instruction_steps):
            model.layers.append(transformer.to(model.device))
            if settings.uses_graph:
                model.library.decode_with(transformer.decoder, data.texts)
        self._graphs: dict[Text, Graph] = {}
        if settings.uses_graph:
            self._graph_side = GraphSide(model.network.reader.width, settings).to(model.device)
            model.layers.append(self._graph_side)
            self._graphs = self._training_graphs()

    def phases(self) -> list[Phase]:
        settings = self._settings
        steps = settings.steps or self._fitting_steps()
        main = Phase(MAIN_PHASE, steps, self._question_epoch, self.question_losses, self._read_ahead)
        if not settings.instruction_steps:
            return [main]
        first = Phase(INSTRUCTION_PHASE, settings.instruction_steps, self._instruction_epoch, self.instruction_losses)
        return [first, main]

    def question_losses(self, batch: Sequence[Example]) -> dict[str, Tensor]:
        """The questions of a batch share one pass."""
        model, settings, text = self._model, self._settings, batch[0].prompt.text
        reading = model.library.read(batch[0].prompt)
        pairs = model.network.pair_matrix(reading.events)
        scores = model.option_scores(pairs, [example.prompt for example in batch])
        parts = {"script": settings.script_weight * functional.cross_entropy(scores, model.answers(batch))}
        if (graph := self._graphs.get(text)) and len(graph.types) > 1:
            parts["transport"] = (1 - settings.script_weight) * self._graph_side(pairs.cells, reading.nodes, graph)
        if settings.order_weight and (targets := self._targets[text]).known.any():
            logits, known = model.network.precedence(pairs), targets.known.to(model.device)
            loss = functional.binary_cross_entropy_with_logits(logits[known], targets.precedes.to(logits)[known])
            parts["order"] = settings.order_weight * loss
        return parts

    def instruction_losses(self, instruction: Instruction) -> dict[str, Tensor]:
        model, marked = self._model, self._model.library.marked(instruction.text)
        transformer, tokenizer = model.backbone.transformer, model.backbone.tokenizer
        return {instruction.task: instruction_loss(instruction, marked, model.network.reader, transformer, tokenizer)}

    def _fitting_steps(self) -> int:
        batches = _PASSES * len(self._question_epoch(Random(0)))
        return min(max(batches // self._settings.batches_per_step, _FEWEST_STEPS), _MOST_STEPS)

    def _question_epoch(self, random: Random) -> list[list[Example]]:
        if self._settings.marking == "question":
            batches = [[example] for example in self._data.train]
        else:
            groups = by_text(self._data.train).values()
            batches = [random.sample(group, min(len(group), self._settings.batch_size)) for group in groups]
        return self._in_even_steps([(batch[0].prompt.text, batch) for batch in batches], random)

    def _instruction_epoch(self, random: Random) -> list[Instruction]:
        drawn = (
            draw(task, random.choice(examples), self._targets[text].precedes, random)
            for text, examples in by_text(self._data.train).items()
            for task in TASKS
        )
        return self._in_even_steps([(instruction.text, instruction) for instruction in drawn], random)

    def _in_even_steps(self, batches: list[tuple[Text, Batch]], random: Random) -> list[Batch]:
        """A batch is one document and needs no padding, but processes wait for the one with the longest."""
        steps = by_length(batches, lambda batch: len(batch[0].text), self._settings.batches_per_step, random)
        return [batch for step in steps for _, batch in step]

    def _read_ahead(self) -> None:
        """Before the first step, so that the time left is right."""
        if self._settings.instruction_steps:
            self._model.library.forget()
        if self._model.library.reads_once:
            self._read_all(list(by_text(self._data.train + self._data.validation)))

    def _read_all(self, texts: list[Text]) -> list[Tensor]:
        events = []
        for done, text in enumerate(texts):
            self._journal.report("Reading the documents", done, len(texts))
            events.append(self._model.library.read_once(text).events)
        return events

    def _training_graphs(self) -> dict[Text, Graph]:
        texts, journal = self._data.texts, self._journal
        if self._settings.graph == "predicted" and len(texts) == 1:
            journal.note("One training document is too few for a link extractor, so its gold graph is used.")
        if self._settings.graph == "gold" or len(texts) == 1:
            return {text: targets.graph for text, targets in self._targets.items()}
        gold = [labels_of(self._targets[text]) for text in texts]
        predicted = predict_out_of_fold(
            self._read_all(texts),
            gold,
            self._settings.extractor_steps,
            lambda done, total: journal.report("Training the link extractor", done, total),
        )
        scores = (
            f"{score.f1:.2f} on {score.gold:,} {name} links" if score.gold else f"unknown for {name} links (no gold)"
            for name, score in scores_of(gold, predicted).items()
        )
        journal.note(f"The link extractor's F1, on training documents that it had not seen: {'; '.join(scores)}.")
        return dict(zip(texts, map(graph_of, predicted), strict=True))

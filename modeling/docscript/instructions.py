"""The three tasks of event-aware instruction tuning (section 5.2), drawn from training questions and graphs."""

from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from torch import Tensor

from modeling.data.dataset import Example, Text
from modeling.docscript.marking import NUMBERED_MARKERS, MarkedText
from modeling.docscript.reader import Reader

_QUESTIONS = {
    "coherence": "Do these events happen in this order? Reply yes or no.",
    "reordering": "One of these events is wrong. Write the right events in the order in which they happen.",
    "connectivity": "Do these two events lie on one chain of events? Reply true or false.",
}
TASKS = list(_QUESTIONS)
_LEAD = "Events:"
WORDING = [_LEAD, *_QUESTIONS.values()]
_TRIES_FOR_A_PAIR = 100


@dataclass(frozen=True)
class Instruction:
    task: str
    text: Text
    listed: tuple[int, ...]  # the events that the prompt names, in its order
    reply: str


def draw(task: str, example: Example, precedes: Tensor, random: Random) -> Instruction:
    """A question's context and answer are the chain, and its other options lie off it."""
    prompt, text = example.prompt, example.prompt.text
    answer = prompt.options[example.answer]
    chain = [*prompt.context, answer][-len(NUMBERED_MARKERS) :]
    match task:
        case "coherence":
            listed = chain if random.random() < 0.5 else _scrambled(chain, random)
            return Instruction(task, text, tuple(listed), "yes" if listed == chain else "no")
        case "reordering":
            listed = _scrambled(chain, random)
            if off_chain := sorted(set(prompt.options) - set(chain)):
                listed[random.randrange(len(listed))] = random.choice(off_chain)
            return Instruction(task, text, tuple(listed), ", ".join(text.events[event].text for event in chain))
        case _:
            a, b = _pair(chain, precedes, random)
            return Instruction(task, text, (a, b), "true" if precedes[a, b] or precedes[b, a] else "false")


def _scrambled(chain: list[int], random: Random) -> list[int]:
    scrambled = random.sample(chain, len(chain))
    return chain[::-1] if scrambled == chain else scrambled


def _pair(chain: list[int], precedes: Tensor, random: Random) -> list[int]:
    """Half of the time two events in no known order, if the document has them."""
    if random.random() < 0.5:
        for _ in range(_TRIES_FOR_A_PAIR):
            a, b = random.sample(range(len(precedes)), 2)
            if not (precedes[a, b] or precedes[b, a]):
                return [a, b]
    return random.sample(chain, 2)


def instruction_loss(
    instruction: Instruction, marked: MarkedText, reader: Reader, transformer: Any, tokenizer: Any
) -> Tensor:
    """Of generating the reply. Events are numbered in text order, so their numbers say nothing of the reply."""

    def tokens(words: str) -> list[int]:
        return tokenizer(words, add_special_tokens=False)["input_ids"]

    numbers = dict(zip(sorted(instruction.listed), NUMBERED_MARKERS, strict=False))
    listing = [token for event in instruction.listed for token in (numbers[event], *marked.words(event))]
    prompt = [*tokens(_LEAD), *listing, *tokens(_QUESTIONS[instruction.task])]
    states = torch.cat(list(reader.encode(marked.with_markers(numbers), numbers, prompt).values()))
    reply = torch.tensor([[*tokens(instruction.reply), tokenizer.eos_token_id]], device=states.device)
    fed = torch.cat([torch.full_like(reply[:, :1], transformer.config.pad_token_id), reply[:, :-1]], dim=1)
    return transformer(encoder_outputs=(states[None],), decoder_input_ids=fed, labels=reply, use_cache=False).loss

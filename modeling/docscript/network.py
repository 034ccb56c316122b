"""DocScript's layers. One pass over a document answers all of its questions."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from modeling.config import DocScriptSettings
from modeling.docscript.hypergraph import EdgeEncoder
from modeling.docscript.marking import MarkedText
from modeling.docscript.pair_matrix import PairFeatures
from modeling.docscript.reader import Encoded, Reader, trigger_means
from modeling.docscript.targets import RELATION_TYPES, Targets
from modeling.docscript.transport import transport_loss
from modeling.docscript.unet import UNet


class DocScriptNetwork(nn.Module):
    def __init__(self, long_t5: Any, settings: DocScriptSettings) -> None:
        super().__init__()
        self._settings = settings
        width = long_t5.config.d_model
        self.reader = Reader(long_t5, settings.window_tokens)
        self.project = nn.Sequential(
            nn.LayerNorm(width), nn.Dropout(settings.dropout), nn.Linear(width, settings.event_size)
        )
        self.pair_features = PairFeatures(settings.event_size, settings.channels)
        self.unet = UNet(settings.channels)
        self.edge_encoder = EdgeEncoder(width, len(RELATION_TYPES), settings.channels)
        # Two numbers a cell: "j is the next event after i", and "i precedes j".
        self.head = nn.Sequential(nn.GELU(), nn.Linear(settings.channels, 2))

    def relation_matrix(self, marked: MarkedText, encoded: Encoded) -> Tensor:
        """(events, events, channels): the paper's E-hat."""
        events = encoded.states[marked.markers]
        if self._settings.read_trigger:
            events = events + trigger_means(marked, encoded.states)
        return self.unet(self.pair_features(self.project(events)))

    def option_scores(self, matrix: Tensor, last: Tensor, options: Tensor) -> Tensor:
        """(questions, options), from each question's last context event (questions,) and its options."""
        next_event, precedes = self.head(matrix).unbind(dim=-1)
        if self._settings.head == "cell":
            return next_event[last[:, None], options]
        # log P(last < o) + sum over other options z of log(1 - P(last < z) P(z < o))
        after_last = precedes[last[:, None], options]
        comes_between = after_last.sigmoid()[:, :, None] * precedes[options[:, :, None], options[:, None]].sigmoid()
        others = ~torch.eye(options.shape[1], dtype=torch.bool, device=options.device)
        return functional.logsigmoid(after_last) + torch.log1p(-0.999999 * comes_between * others).sum(dim=1)

    def order_loss(self, matrix: Tensor, targets: Targets) -> Tensor:
        known = targets.known.to(matrix.device)
        logits = self.head(matrix[known])[:, 1]
        return functional.binary_cross_entropy_with_logits(logits, targets.precedes.to(matrix)[known])

    def graph_loss(self, matrix: Tensor, marked: MarkedText, encoded: Encoded, targets: Targets) -> Tensor:
        """Transport between samples of the matrix's cells and of the gold graph's edges."""
        sample = torch.randperm(len(targets.types))[: self._settings.transport_edges]
        edges = self.edge_encoder(
            self.reader.decode_events(marked, encoded),
            targets.edges[:, sample].to(matrix.device),
            targets.types[sample].to(matrix.device),
        )
        cells = matrix.flatten(0, 1)
        return transport_loss(cells[torch.randperm(len(cells))[: self._settings.transport_pairs]], edges)

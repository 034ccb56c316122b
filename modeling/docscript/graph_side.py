"""The loss that draws the pair matrix towards the event logic graph (section 5.4). Only training has it."""

import torch
from torch import Tensor, nn

from modeling.docscript.hypergraph import EdgeEncoder
from modeling.docscript.settings import DocScriptSettings
from modeling.docscript.targets import RELATION_TYPES, Graph
from modeling.docscript.transport import transport_loss


class GraphSide(nn.Module):
    def __init__(self, width: int, settings: DocScriptSettings) -> None:
        super().__init__()
        self._most_edges, self._most_pairs = settings.transport_edges, settings.transport_pairs
        self.edge_encoder = EdgeEncoder(width, len(RELATION_TYPES), settings.channels, settings.hypergraph)

    def forward(self, cells: Tensor, nodes: Tensor, graph: Graph) -> Tensor:
        """Transport between samples of the cells and of the edges, in full precision, which Sinkhorn needs."""
        sample, cells = torch.randperm(len(graph.types))[: self._most_edges], cells.flatten(0, 1)
        cells = cells[torch.randperm(len(cells))[: self._most_pairs]]
        with torch.autocast(cells.device.type, enabled=False):
            ends, types = graph.edges[:, sample].to(cells.device), graph.types[sample].to(cells.device)
            return transport_loss(cells.float(), self.edge_encoder(nodes.float(), ends, types))

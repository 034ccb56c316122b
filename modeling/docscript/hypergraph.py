"""Vectors for a graph's edges, by message passing on its dual hypergraph (section 5.4; Jo et al. 2021)."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import HypergraphConv


def dual_incidence(edges: Tensor) -> Tensor:
    """Edge k = (u, v) becomes node k, lying on hyperedges u and v.

    Takes (2, edges) of events; gives (2, 2 * edges) of (dual node, hyperedge) pairs.
    """
    nodes = torch.arange(edges.shape[1], device=edges.device).repeat_interleave(2)
    return torch.stack([nodes, edges.T.reshape(-1)])


class EdgeEncoder(nn.Module):
    """Takes events (events, width), edges (2, edges) and their types (edges,); gives (edges, channels).

    The transform forgets direction, so a dual node starts from its type, its source and its target in order.
    """

    def __init__(self, width: int, relation_types: int, channels: int, pass_messages: bool = True) -> None:
        super().__init__()
        self._relation_types = relation_types
        self.event = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, channels))
        self.start = nn.Linear(relation_types + 2 * channels, channels)
        self.attention = (
            HypergraphConv(channels, channels, use_attention=True, attention_mode="edge") if pass_messages else None
        )

    def forward(self, events: Tensor, edges: Tensor, types: Tensor) -> Tensor:
        events = self.event(events)
        one_hot = functional.one_hot(types, self._relation_types).to(events.dtype)
        nodes = self.start(torch.cat([one_hot, events[edges[0]], events[edges[1]]], dim=-1))
        if self.attention is None:
            return nodes
        messages = self.attention(nodes, dual_incidence(edges), hyperedge_attr=events, num_edges=len(events))
        return nodes + functional.gelu(messages)

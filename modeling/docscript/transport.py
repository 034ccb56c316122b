"""The optimal transport loss between pair vectors and edge vectors (section 5.4; Cuturi 2013)."""

import ot
import torch
from torch import Tensor
from torch.nn import functional

_REGULARISATION = 0.1
_ITERATIONS = 20


def transport_loss(pairs: Tensor, edges: Tensor) -> Tensor:
    """<P, C>, where C[i, j] = 1 - cos(pairs[i], edges[j]) and P is Sinkhorn's plan for uniform masses.

    Takes (n, channels) and (m, channels). Both sides are learned, so the plain loss is zero when all vectors
    are equal. Centring each side first makes that collapse cost 1, as much as unrelated vectors do.
    No gradient passes through P: at the optimum, P is itself the gradient with respect to C.
    """
    pairs, edges = (functional.normalize(side - side.mean(dim=0), dim=-1, eps=1e-3) for side in (pairs, edges))
    cost = 1 - pairs @ edges.T
    with torch.no_grad():
        masses = (cost.new_full((size,), 1 / size) for size in cost.shape)
        plan = ot.sinkhorn(*masses, cost, _REGULARISATION, method="sinkhorn_log", numItermax=_ITERATIONS, warn=False)
    return (plan * cost).sum()

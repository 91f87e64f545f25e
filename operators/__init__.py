"""Crossovers, mutations, selection, adaptive operator selection, and the registry that names them."""

from operators import bandits, crossovers, mutations, registry, selection, selectors
from operators.context import Context, Genes

__all__ = ["Context", "Genes", "bandits", "crossovers", "mutations", "registry", "selection", "selectors"]

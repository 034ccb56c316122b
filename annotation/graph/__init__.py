"""Reasoning about order: the time line, contradictions and the event logic graph."""

"""The speed of the search index, and of a training step with knowledge."""

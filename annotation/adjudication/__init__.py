"""Finding where annotators differ, and merging their work into gold."""

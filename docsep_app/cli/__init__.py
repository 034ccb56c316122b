"""The `docsep` command."""

"""The Django application and the `docsep` command."""

"""The one evaluation that all models share."""

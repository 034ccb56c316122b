"""Runs many models on one dataset, and ranks them on the same questions. Imports no torch."""

"""Compares the editor with Label Studio."""

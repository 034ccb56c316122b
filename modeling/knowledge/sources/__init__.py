"""Readers of what a knowledge base is made from."""

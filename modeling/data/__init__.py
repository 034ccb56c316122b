"""Datasets as the models see them."""

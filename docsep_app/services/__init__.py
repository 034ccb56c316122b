"""Writes: each is one named function in one transaction, and side effects wait for the commit."""

"""Backing up, restoring, upgrading and checking a server."""

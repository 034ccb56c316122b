"""The guidelines that a new project starts with."""

from importlib.resources import files


def starting_guidelines(name: str) -> str:
    return (files(__name__) / f"{name}.md").read_text(encoding="utf-8")

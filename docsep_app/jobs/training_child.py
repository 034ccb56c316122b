"""`python -m modeling`, tied to the life of the worker that started it."""

from docsep_app.jobs.processes import exit_with_parent
from modeling.cli import app
from modeling.terminal import run_commands

if __name__ == "__main__":
    exit_with_parent()
    run_commands(app)

from modeling.cli import app
from modeling.terminal import run_commands

run_commands(app)

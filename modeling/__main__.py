from modeling.cli import app
from modeling.knowledge import cli as knowledge
from modeling.terminal import run_commands

app.add_typer(knowledge.app, name="knowledge")
run_commands(app)

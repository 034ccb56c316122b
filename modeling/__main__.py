from modeling.cli import app
from modeling.knowledge import cli as knowledge
from modeling.leaderboard import cli as leaderboard
from modeling.terminal import run_commands

app.add_typer(leaderboard.app)
app.add_typer(knowledge.app, name="knowledge")
run_commands(app)

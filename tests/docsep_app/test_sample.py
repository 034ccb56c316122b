import pytest
from django.core.management import call_command

from annotation.errors import InputError
from docsep_app.models import Dataset, Document, User
from docsep_app.queries.agreement import Scope, agreement
from docsep_app.queries.projects import summary
from docsep_app.queries.work import as_document
from docsep_app.sample.campaign import prepare_demo
from docsep_app.sample.scripts import load_scripts
from tests.builders import content


def test_the_sample_has_work_at_every_stage_and_is_made_once(db):
    first, second = prepare_demo(), prepare_demo()
    assert {login.password for login in first}.isdisjoint(login.password for login in second)
    admin = User.objects.get(username="admin").memberships.get(project__name="Sample campaign")
    assert summary(admin).statuses == {"reserved": 0, "unassigned": 1, "annotating": 2, "adjudicating": 2, "gold": 8}

    manifest = Dataset.objects.get().job.result
    assert min(manifest["counts"].values()) > 50
    assert manifest["contradictions"] == {}
    assert "model-written and model-labelled" in manifest["provenance"][0]
    (pair,) = agreement(admin, Scope()).report.pairs
    assert all(0.5 < row.kappa < 1 for row in (pair.events, pair.times, pair.temporal, pair.causal))

    scripts = {script.name: script for script in load_scripts()}
    finished = [stored for stored in Document.objects.all() if stored.settled == len(stored.project.plan)]
    assert len(finished) == 8 + 3
    for stored in finished:
        gold, intended = as_document(stored.works.get(annotator=None)), scripts[stored.name].annotations()
        assert content(gold) == content(type(gold)("", gold.text, intended.spans.values(), intended.links.values()))


def test_the_demo_refuses_a_real_servers_data(cast):
    with pytest.raises(InputError, match="belongs to a real server"):
        prepare_demo()


def test_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out

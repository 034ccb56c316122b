import json

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def quote_choices(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for decision in apps.get_model("docsep_app", "Decision").objects.iterator():
        decision.choice = json.dumps(decision.choice)
        decision.save(update_fields=["choice"])
    # PostgreSQL alters no table that has deferred checks pending.
    schema_editor.connection.check_constraints()


def give_projects_one_stage(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    works = apps.get_model("docsep_app", "Work").objects
    documents = apps.get_model("docsep_app", "Document").objects
    apps.get_model("docsep_app", "Project").objects.update(stages=[{"kind": "all"}])
    works.filter(revision__gt=0).update(is_started=True)
    unfinished = works.filter(annotator__isnull=False, submitted_at=None)
    awaited = unfinished.filter(annotator__memberships__project=models.F("document__project"))
    unfinished.exclude(pk__in=awaited.values("pk")).update(withdrawn="released")
    with_gold = documents.filter(pk__in=works.filter(annotator=None).values("document"))
    with_gold.update(reached=1)
    with_gold.exclude(pk__in=awaited.values("document")).update(settled=1)
    schema_editor.connection.check_constraints()


def require_no_work(apps: StateApps, schema_editor: object) -> None:
    if apps.get_model("docsep_app", "Work").objects.exists():
        raise RuntimeError("Work in stages does not fit the earlier tables. Restore a backup instead.")


class Migration(migrations.Migration):

    dependencies = [
        ('docsep_app', '0002_editor'),
    ]

    operations = [
        migrations.RunPython(quote_choices, require_no_work),
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.PositiveSmallIntegerField()),
                ('outcome', models.CharField(choices=[('running', 'Running'), ('passed', 'Passed'), ('failed', 'Failed'), ('waived', 'Waived'), ('revoked', 'Revoked'), ('retake', 'Retake')], max_length=20)),
                ('score', models.FloatField(null=True)),
                ('annotations', models.PositiveIntegerField(default=0)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='CheckedQuestion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('context', models.JSONField()),
                ('options', models.JSONField()),
                ('key', models.PositiveSmallIntegerField()),
                ('verdict', models.SmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Checking',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('split', models.CharField(max_length=20)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='GivenAnswer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('choice', models.PositiveSmallIntegerField()),
                ('several', models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name='JoinLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('annotator', 'Annotator'), ('adjudicator', 'Adjudicator'), ('admin', 'Admin')], max_length=20)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('places', models.PositiveSmallIntegerField()),
                ('expires_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Settlement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.PositiveSmallIntegerField()),
                ('merged', models.JSONField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name='decision',
            name='one_decision_per_item',
        ),
        migrations.RemoveConstraint(
            model_name='work',
            name='one_work_per_person',
        ),
        migrations.AddField(
            model_name='decision',
            name='stage',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='document',
            name='purpose',
            field=models.CharField(choices=[('real', 'Real'), ('practice', 'Practice'), ('test', 'Test')], default='real', max_length=20),
        ),
        migrations.AddField(
            model_name='document',
            name='qualifies_for',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='document',
            name='reached',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='document',
            name='settled',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='project',
            name='stages',
            field=models.JSONField(default=[]),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name='work',
            name='active_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='work',
            name='comment',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='work',
            name='is_started',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='work',
            name='length',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='work',
            name='purpose',
            field=models.CharField(choices=[('real', 'Real'), ('practice', 'Practice'), ('test', 'Test')], default='real', max_length=20),
        ),
        migrations.AddField(
            model_name='work',
            name='reason',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='work',
            name='seconds',
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name='work',
            name='stage',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='work',
            name='times_returned',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='work',
            name='withdrawn',
            field=models.CharField(blank=True, choices=[('skipped', 'Skipped'), ('reassigned', 'Reassigned'), ('released', 'Released')], max_length=20),
        ),
        migrations.AlterField(
            model_name='decision',
            name='choice',
            field=models.JSONField(),
        ),
        migrations.AlterField(
            model_name='decision',
            name='item',
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name='edit',
            name='author',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='edit',
            name='origin',
            field=models.CharField(choices=[('editor', 'Editor'), ('import', 'Import'), ('adjudication', 'Adjudication'), ('gold', 'Gold'), ('schema', 'Schema')], max_length=20),
        ),
        migrations.AddConstraint(
            model_name='decision',
            constraint=models.UniqueConstraint(fields=('document', 'stage', 'item'), name='one_decision_per_item'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='project',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attempts', to='docsep_app.project'),
        ),
        migrations.AddField(
            model_name='attempt',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='work',
            name='attempt',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='works', to='docsep_app.attempt'),
        ),
        migrations.AddConstraint(
            model_name='work',
            constraint=models.UniqueConstraint(condition=models.Q(('attempt', None)), fields=('document', 'annotator', 'stage', 'purpose'), name='one_work_per_person'),
        ),
        migrations.AddField(
            model_name='checkedquestion',
            name='decided_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='checkedquestion',
            name='document',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='checked_questions', to='docsep_app.document'),
        ),
        migrations.AddField(
            model_name='checking',
            name='checkers',
            field=models.ManyToManyField(related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='checking',
            name='dataset',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='checkings', to='docsep_app.dataset'),
        ),
        migrations.AddField(
            model_name='checking',
            name='outcome',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='made_by', to='docsep_app.dataset'),
        ),
        migrations.AddField(
            model_name='checkedquestion',
            name='checking',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='questions', to='docsep_app.checking'),
        ),
        migrations.AddField(
            model_name='givenanswer',
            name='checker',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='givenanswer',
            name='question',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='docsep_app.checkedquestion'),
        ),
        migrations.AddField(
            model_name='joinlink',
            name='created_by',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='joinlink',
            name='project',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='join_links', to='docsep_app.project'),
        ),
        migrations.AddField(
            model_name='settlement',
            name='document',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='settlements', to='docsep_app.document'),
        ),
        migrations.AddConstraint(
            model_name='givenanswer',
            constraint=models.UniqueConstraint(fields=('question', 'checker'), name='one_answer_per_checker'),
        ),
        migrations.AddConstraint(
            model_name='settlement',
            constraint=models.UniqueConstraint(fields=('document', 'stage'), name='one_settlement_per_stage'),
        ),
        migrations.RunPython(give_projects_one_stage, require_no_work),
    ]

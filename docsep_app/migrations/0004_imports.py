import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from annotation.text import searchable, text_digest


def index_texts(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    spans = apps.get_model("docsep_app", "StoredSpan").objects
    for document in apps.get_model("docsep_app", "Document").objects.iterator(100):
        document.digest = document.source_digest = text_digest(document.text)
        document.save(update_fields=["digest", "source_digest"])
        rows = list(spans.filter(work__document=document))
        for row in rows:
            row.words = searchable(" ".join(document.text[start:end] for start, end in row.content["fragments"]))
        spans.bulk_update(rows, ["words"], batch_size=200)
    waiting = apps.get_model("docsep_app", "Job").objects.filter(kind="import", status__in=["queued", "running"])
    waiting.update(status="cancelled")
    # PostgreSQL alters no table that has deferred checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):

    dependencies = [
        ('docsep_app', '0003_campaign'),
    ]

    operations = [
        migrations.AddField(
            model_name='document',
            name='digest',
            field=models.CharField(default='', max_length=64),
        ),
        migrations.AddField(
            model_name='document',
            name='source_digest',
            field=models.CharField(default='', max_length=64),
        ),
        migrations.AddField(
            model_name='storedspan',
            name='words',
            field=models.TextField(default=''),
        ),
        migrations.AlterField(
            model_name='edit',
            name='origin',
            field=models.CharField(choices=[('editor', 'Editor'), ('import', 'Import'), ('adjudication', 'Adjudication'), ('gold', 'Gold'), ('start', 'Start'), ('schema', 'Schema')], max_length=20),
        ),
        migrations.AlterField(
            model_name='job',
            name='kind',
            field=models.CharField(choices=[('preview', 'Preview'), ('import', 'Import'), ('export', 'Export'), ('build', 'Build'), ('train', 'Train')], max_length=20),
        ),
        migrations.CreateModel(
            name='StartingPoint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('annotations', models.JSONField()),
                ('document', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='starting_point', to='docsep_app.document')),
            ],
        ),
        migrations.CreateModel(
            name='Upload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='uploads', to='docsep_app.project')),
                ('reading', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='previewed', to='docsep_app.job')),
                ('storing', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='stored', to='docsep_app.job')),
            ],
        ),
        migrations.CreateModel(
            name='StagedDocument',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('place', models.PositiveBigIntegerField()),
                ('name', models.TextField()),
                ('title', models.TextField(blank=True)),
                ('folder', models.TextField(blank=True)),
                ('name_in_folder', models.TextField(blank=True)),
                ('digest', models.CharField(max_length=64)),
                ('words', models.PositiveIntegerField()),
                ('spans', models.PositiveIntegerField()),
                ('links', models.PositiveIntegerField()),
                ('cut', models.JSONField(null=True)),
                ('kept_words', models.PositiveIntegerField(null=True)),
                ('skipped', models.BooleanField(default=False)),
                ('target', models.TextField(blank=True)),
                ('outcome', models.CharField(blank=True, choices=[('added', 'Added'), ('annotated', 'Annotated'), ('unchanged', 'Unchanged'), ('refused', 'Refused')], max_length=20)),
                ('stored_annotations', models.BooleanField(default=False)),
                ('refusal', models.TextField(blank=True)),
                ('upload', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='docsep_app.upload')),
            ],
        ),
        migrations.RunPython(index_texts, migrations.RunPython.noop),
    ]

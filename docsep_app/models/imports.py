from django.db import models

from docsep_app.models.jobs import Job
from docsep_app.models.projects import Project
from docsep_app.storage.folders import JobFolder

SPOOL = "documents.jsonl"  # the documents that were read, one a line


class Upload(models.Model):
    """One job reads the files for a preview. Once that is confirmed, a second stores what the first found."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    reading = models.OneToOneField(Job, models.CASCADE, related_name="previewed")
    storing = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="stored")

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    @property
    def files(self) -> JobFolder:
        return JobFolder("uploads", self.reading.key)


class StagedDocument(models.Model):
    class Outcome(models.TextChoices):
        ADDED = "added"
        ANNOTATED = "annotated"  # the text was here, and annotations were stored
        UNCHANGED = "unchanged"
        REFUSED = "refused"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="documents")
    place = models.PositiveBigIntegerField()  # its offset in the spool, or its number in a project's archive
    name = models.TextField()
    title = models.TextField(blank=True)
    folder = models.TextField(blank=True)
    name_in_folder = models.TextField(blank=True)
    digest = models.CharField(max_length=64)
    words = models.PositiveIntegerField()
    spans = models.PositiveIntegerField()
    links = models.PositiveIntegerField()
    cut = models.JSONField(null=True)
    kept_words = models.PositiveIntegerField(null=True)
    skipped = models.BooleanField(default=False)
    target = models.TextField(blank=True)  # its name in the project, fixed on confirming
    outcome = models.CharField(max_length=20, choices=Outcome, blank=True)
    stored_annotations = models.BooleanField(default=False)
    refusal = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

from pathlib import Path

from django.db import models

from docsep_app.models.jobs import Job
from docsep_app.models.projects import Project
from docsep_app.storage.folders import JobFolder


class Dataset(models.Model):
    """Its job's request holds the build settings, and its result the manifest."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="datasets")
    job = models.OneToOneField(Job, models.CASCADE, related_name="dataset")
    number = models.PositiveIntegerField()
    keeps_splits = models.BooleanField(default=False)
    credits = models.JSONField(default=dict)
    gold_read = models.JSONField(null=True)  # by document name: the id and revision of the gold that went in

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_dataset_per_number")]

    def __str__(self) -> str:
        return f"Dataset {self.number}"

    @property
    def files(self) -> JobFolder:
        return JobFolder("datasets", self.job.key)

    @property
    def folder(self) -> Path:
        return self.files.fetch()

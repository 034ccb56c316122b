from django.db import models

from docsep_app.models.jobs import Job
from docsep_app.models.projects import Project
from docsep_app.models.work import Work
from docsep_app.storage.folders import JobFolder


class Suggester(models.Model):
    """A tagger or a link extractor. Its job's request holds the preset, and its result the record."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="suggesters")
    job = models.OneToOneField(Job, models.CASCADE, related_name="suggester")
    layer = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"The model for {self.layer}"

    @property
    def files(self) -> JobFolder:
        return JobFolder("suggesters", self.job.key)

    @property
    def gold(self) -> JobFolder:
        return JobFolder("uploads", self.job.key)


class Offer(models.Model):
    """Its job's result holds the suggestions for one person's work, and its request the models that made them."""

    work = models.OneToOneField(Work, models.CASCADE, related_name="offer")
    job = models.OneToOneField(Job, models.CASCADE, related_name="offer")
    rejected = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Suggestions for {self.work}"

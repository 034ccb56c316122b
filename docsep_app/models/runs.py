from django.db import models

from docsep_app.models.datasets import Dataset
from docsep_app.models.jobs import Job
from docsep_app.models.knowledge import KnowledgeBase
from docsep_app.storage.folders import JobFolder


class Run(models.Model):
    """Its job's result holds the run's record."""

    dataset = models.ForeignKey(Dataset, models.PROTECT, related_name="runs")
    job = models.OneToOneField(Job, models.CASCADE, related_name="run")
    knowledge = models.ForeignKey(KnowledgeBase, models.PROTECT, null=True, related_name="runs")
    model = models.CharField(max_length=50)
    fold = models.PositiveSmallIntegerField(default=1)
    scored_share = models.FloatField(default=1)
    preset = models.CharField(max_length=20)
    settings = models.JSONField()
    curve = models.JSONField(default=list)
    log = models.TextField(default="")  # the end of the run folder's log

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def files(self) -> JobFolder:
        return JobFolder("runs", self.job.key)

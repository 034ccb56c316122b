from django.db import models

from docsep_app.models.datasets import Dataset
from docsep_app.models.jobs import Job
from docsep_app.models.projects import Project
from docsep_app.storage.folders import JobFolder


class KnowledgeBase(models.Model):
    """Its job's request holds the names of its files, and its result the manifest."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="knowledge_bases")
    job = models.OneToOneField(Job, models.CASCADE, related_name="knowledge")
    name = models.CharField(max_length=200)
    graphs_of = models.ForeignKey(Dataset, models.PROTECT, null=True, related_name="+")
    deleted = models.BooleanField(default=False)  # the row stays, so that runs can still name it

    def __str__(self) -> str:
        return self.name

    @property
    def reference(self) -> str:
        return f"knowledge base {self.pk}"

    @property
    def files(self) -> JobFolder:
        return JobFolder("knowledge", self.job.key)

    @property
    def uploads(self) -> JobFolder:
        return JobFolder("uploads", self.job.key)

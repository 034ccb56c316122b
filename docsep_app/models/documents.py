from django.db import models

from docsep_app.models.projects import Project


class Document(models.Model):
    """Its text never changes, because every annotation is an offset into it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.TextField()
    words = models.PositiveIntegerField()
    metadata = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_name_per_project")]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.metadata.get("title") or self.name

    @property
    def provenance(self) -> str:
        return self.metadata.get("provenance", "")

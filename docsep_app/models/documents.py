from django.db import models

from docsep_app.models.projects import Project


class Purpose(models.TextChoices):
    REAL = "real"
    PRACTICE = "practice"
    TEST = "test"


class Document(models.Model):
    """Its text never changes, because every annotation is an offset into it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.TextField()
    words = models.PositiveIntegerField()
    digest = models.CharField(max_length=64, default="")
    source_digest = models.CharField(max_length=64, default="")  # of the whole text, where this is a part of it
    metadata = models.JSONField(default=dict)
    # How many stages are closed, and so the place of the current one. Reopening lowers it, but not `reached`.
    settled = models.PositiveSmallIntegerField(default=0)
    reached = models.PositiveSmallIntegerField(default=0)
    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.REAL)
    qualifies_for = models.PositiveSmallIntegerField(null=True)  # the stage, for a practice or test document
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


class StartingPoint(models.Model):
    """Annotations that each annotator of the document is given to correct."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="starting_point")
    annotations = models.JSONField()

    def __str__(self) -> str:
        return f"Starting point of {self.document}"

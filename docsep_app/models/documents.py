from enum import StrEnum

from django.db import models

from docsep_app.models.projects import Project


class Purpose(models.TextChoices):
    REAL = "real"
    PRACTICE = "practice"
    TEST = "test"


class DocumentStatus(StrEnum):
    """Where a document stands at its current stage."""

    UNASSIGNED = "unassigned"
    ANNOTATING = "annotating"
    ADJUDICATING = "adjudicating"
    RESERVED = "reserved"  # for qualification, before all of its stages had gold
    GOLD = "gold"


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
    # `services.tallies` works these out, so that no page has to go through all of a project's documents.
    sort_name = models.CharField(max_length=200, default="")
    status = models.CharField(max_length=20, default="")
    vacancies = models.SmallIntegerField(default=0)  # how many more people its current stage asks for
    counted = models.JSONField(default=list)  # the tallies that it adds to
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_name_per_project")]
        indexes = [
            models.Index(fields=["project", "sort_name", "id"], name="documents_by_title"),
            models.Index(fields=["project", "status", "-settled", "id"], name="documents_by_status"),
            models.Index(fields=["project", "-settled", "vacancies", "id"], name="documents_by_vacancies"),
            models.Index(fields=["project", "qualifies_for"], name="documents_for_qualification"),
        ]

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


class Tally(models.Model):
    """How many of a project's documents, or of one person's works, are in some state at a stage."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="tallies", db_index=False)
    person = models.BigIntegerField()  # a user's id, or 0 for documents
    stage = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=20)
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "person", "stage", "name"], name="one_tally_each")]

    def __str__(self) -> str:
        return f"{self.name}: {self.count}"

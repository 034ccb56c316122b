from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.documents import Document


class Work(models.Model):
    """One person's annotations of one document or, with no annotator, the document's gold."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="works")
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="works")
    revision = models.PositiveIntegerField(default=0)
    submitted_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "annotator"], name="one_work_per_person"),
            models.UniqueConstraint(fields=["document"], condition=models.Q(annotator=None), name="one_gold"),
        ]

    def __str__(self) -> str:
        return f"{self.annotator or 'gold'} on {self.document}"

    @property
    def is_gold(self) -> bool:
        return self.annotator_id is None


class Bookmark(models.Model):
    """Where someone last was in a document, so that they can go on from any browser."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="bookmarks", db_index=False)
    reader = models.ForeignKey(User, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "reader"], name="one_bookmark_per_reader")]

    def __str__(self) -> str:
        return f"{self.reader} at {self.position}"


class StoredSpan(models.Model):
    work = models.ForeignKey(Work, models.CASCADE, related_name="spans", db_index=False)
    key = models.TextField()
    content = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "key"], name="one_span_per_key")]

    def __str__(self) -> str:
        return self.key


class StoredLink(models.Model):
    work = models.ForeignKey(Work, models.CASCADE, related_name="links", db_index=False)
    key = models.TextField()
    label = models.TextField()
    source = models.TextField()
    target = models.TextField()
    details = models.JSONField(null=True)  # attributes and note, where there are any

    class Meta:
        constraints = [models.UniqueConstraint(fields=["work", "key"], name="one_link_per_key")]

    def __str__(self) -> str:
        return self.key


class Edit(models.Model):
    """Replaying a work's edits in order of revision gives its stored spans and links."""

    class Origin(models.TextChoices):
        EDITOR = "editor"
        IMPORT = "import"
        ADJUDICATION = "adjudication"

    work = models.ForeignKey(Work, models.CASCADE, related_name="edits", db_index=False)
    key = models.UUIDField()  # chosen by the sender, so that an edit sent twice applies once
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    origin = models.CharField(max_length=20, choices=Origin)
    created_at = models.DateTimeField(auto_now_add=True)
    changes = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["work", "key"], name="one_edit_per_key"),
            models.UniqueConstraint(fields=["work", "revision"], name="one_edit_per_revision"),
        ]

    def __str__(self) -> str:
        return f"revision {self.revision}"

from typing import Self

from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.documents import Document, Purpose
from docsep_app.models.qualification import Attempt


class Works(models.QuerySet["Work"]):
    def real(self) -> Self:
        """Annotators' work for the dataset, and not for qualification."""
        return self.filter(annotator__isnull=False, purpose=Purpose.REAL)

    def live(self) -> Self:
        return self.real().filter(withdrawn="")

    def current(self) -> Self:
        return self.live().filter(stage=models.F("document__settled"))

    def open(self) -> Self:
        return self.filter(annotator__isnull=False, withdrawn="", submitted_at=None)

    def submitted(self) -> Self:
        return self.filter(submitted_at__isnull=False)


class Work(models.Model):
    """One person's annotations of one document at one stage or, with no annotator, the document's gold.

    Work at a later stage holds a copy of the earlier stages' gold, so it can be read by itself.
    """

    class Withdrawn(models.TextChoices):
        SKIPPED = "skipped"
        REASSIGNED = "reassigned"
        RELEASED = "released"  # its annotator left, or its test was called off

    document = models.ForeignKey(Document, models.CASCADE, related_name="works")
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="works")
    stage = models.PositiveSmallIntegerField(default=0)
    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.REAL)
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="works")
    length = models.PositiveIntegerField(null=True)  # of the text that a test shows, where that is not all of it
    revision = models.PositiveIntegerField(default=0)
    submitted_at = models.DateTimeField(null=True)
    withdrawn = models.CharField(max_length=20, choices=Withdrawn, blank=True)
    times_returned = models.PositiveSmallIntegerField(default=0)
    comment = models.TextField(blank=True)  # why it was last sent back
    reason = models.TextField(blank=True)  # why it was skipped
    seconds = models.FloatField(default=0)
    active_at = models.DateTimeField(null=True)
    is_started = models.BooleanField(default=False)
    had_suggestions = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Works.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["document", "annotator", "stage", "purpose"],
                condition=models.Q(attempt=None),
                name="one_work_per_person",
            ),
            models.UniqueConstraint(fields=["document"], condition=models.Q(annotator=None), name="one_gold"),
        ]
        indexes = [
            models.Index(fields=["document", "annotator"], name="work_by_document"),
            models.Index(
                fields=["annotator", "-times_returned", "-is_started", "id"],
                condition=models.Q(submitted_at=None),
                name="work_by_urgency",
            ),
            models.Index(fields=["annotator", "submitted_at"], name="work_by_submission"),
            models.Index(fields=["withdrawn", "id"], condition=~models.Q(withdrawn=""), name="withdrawn_work"),
        ]

    def __str__(self) -> str:
        return f"{self.annotator or 'gold'} on {self.document}"

    @property
    def is_gold(self) -> bool:
        return self.annotator_id is None

    @property
    def is_open(self) -> bool:
        return not (self.is_gold or self.withdrawn or self.submitted_at)

    @property
    def text(self) -> str:
        return self.document.text[: self.length]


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
    words = models.TextField(default="")  # what it marks, for searching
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
        GOLD = "gold"  # what an earlier stage settled
        START = "start"  # the document's starting point
        SCHEMA = "schema"

    work = models.ForeignKey(Work, models.CASCADE, related_name="edits", db_index=False)
    key = models.UUIDField()  # chosen by the sender, so that an edit sent twice applies once
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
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

from uuid import uuid4

from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.fields import OrderedJSONField
from docsep_app.models.projects import Project

QUEUES = ("default", "gpu")


class Job(models.Model):
    class Kind(models.TextChoices):
        PREVIEW = "preview"
        IMPORT = "import"
        EXPORT = "export"
        FORECAST = "forecast"
        BUILD = "build"
        INDEX = "index"
        TRAIN = "train"
        TEACH = "teach"
        SUGGEST = "suggest"
        PREDICT = "predict"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"
        CANCELLED = "cancelled"

    key = models.UUIDField(default=uuid4, unique=True)
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)  # rises with each claim; only the latest may write
    interruptions = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    cancel_requested = models.BooleanField(default=False)
    stage = models.CharField(max_length=200, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    request = models.JSONField(default=dict)
    # Written together with the status `finished`, so nothing half-made has one.
    result = OrderedJSONField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def queue(self) -> str:
        """Suggesting and predicting take seconds, and must not wait behind hours of training."""
        return "gpu" if self.kind in (self.Kind.TRAIN, self.Kind.TEACH) else "default"


class Worker(models.Model):
    name = models.CharField(max_length=200, unique=True)
    queues = models.JSONField()
    device = models.CharField(max_length=200, default="")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

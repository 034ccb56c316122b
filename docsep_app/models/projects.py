from functools import cached_property

from django.db import models

from annotation.meanings import MeaningTable
from annotation.schema import Schema
from annotation.stages import Stage
from docsep_app.models.accounts import User


class Role(models.TextChoices):
    ANNOTATOR = "annotator"
    ADJUDICATOR = "adjudicator"
    ADMIN = "admin"


class Project(models.Model):
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    schema = models.JSONField()
    stages = models.JSONField()
    guidelines = models.TextField(blank=True)  # Markdown
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def plan(self) -> list[Stage]:
        """Everything else names a stage by its place in this list."""
        return [Stage.model_validate(stage) for stage in self.stages]

    def meanings(self) -> MeaningTable:
        return Schema.model_validate(self.schema).meanings()


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_project")]

    def __str__(self) -> str:
        return f"{self.user} as {self.role}"

    @property
    def reviews(self) -> bool:
        return self.role != Role.ANNOTATOR


class JoinLink(models.Model):
    """Lets whoever holds it into the project. Only a digest of its secret is kept."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="join_links")
    role = models.CharField(max_length=20, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    places = models.PositiveSmallIntegerField()  # how many more people it admits
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.role} of {self.project}"

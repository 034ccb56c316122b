from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.projects import Membership, Project


class Attempt(models.Model):
    """A test, or a ruling by an admin. A person's latest one for a stage is their standing."""

    class Outcome(models.TextChoices):
        RUNNING = "running"
        PASSED = "passed"
        FAILED = "failed"
        WAIVED = "waived"
        REVOKED = "revoked"
        RETAKE = "retake"

    project = models.ForeignKey(Project, models.CASCADE, related_name="attempts")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    stage = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=20, choices=Outcome)
    score = models.FloatField(null=True)
    annotations = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.user}: {self.outcome}"

    @classmethod
    def latest_of(cls, member: Membership, stage: int) -> "Attempt | None":
        return (
            cls.objects.filter(project_id=member.project_id, user_id=member.user_id, stage=stage).order_by("pk").last()
        )


def is_qualified(member: Membership, stage: int) -> bool:
    """Reviewers can read the answers, so they take no test."""
    if member.reviews or not member.project.plan[stage].qualifying:
        return True
    latest = Attempt.latest_of(member, stage)
    return latest is not None and latest.outcome in (Attempt.Outcome.PASSED, Attempt.Outcome.WAIVED)

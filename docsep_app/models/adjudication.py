from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.documents import Document


class Decision(models.Model):
    """`item` and `choice` are as in `annotation.adjudication`."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="decisions", db_index=False)
    stage = models.PositiveSmallIntegerField(default=0)
    item = models.TextField()
    choice = models.JSONField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    decided_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "stage", "item"], name="one_decision_per_item")]

    def __str__(self) -> str:
        return f"{self.item}: {self.choice}"


class Settlement(models.Model):
    """A stage's latest merge into gold. It says where gold items came from, and tells them from direct edits."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="settlements", db_index=False)
    stage = models.PositiveSmallIntegerField()
    merged = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "stage"], name="one_settlement_per_stage")]

    def __str__(self) -> str:
        return f"stage {self.stage} of {self.document}"

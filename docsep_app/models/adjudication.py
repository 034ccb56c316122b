from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.documents import Document


class Decision(models.Model):
    """`item` and `choice` are ids from `annotation.adjudication`."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="decisions", db_index=False)
    item = models.CharField(max_length=32)
    choice = models.CharField(max_length=32)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    decided_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "item"], name="one_decision_per_item")]

    def __str__(self) -> str:
        return f"{self.item}: {self.choice}"

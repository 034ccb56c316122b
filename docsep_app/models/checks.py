from django.db import models

from docsep_app.models.accounts import User
from docsep_app.models.datasets import Dataset
from docsep_app.models.documents import Document


class Checking(models.Model):
    """Two people answer the questions of one split, or a sample of them."""

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="checkings")
    split = models.CharField(max_length=20)
    checkers = models.ManyToManyField(User, related_name="+")
    outcome = models.OneToOneField(Dataset, models.SET_NULL, null=True, related_name="made_by")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.split} questions of {self.dataset}"


class CheckedQuestion(models.Model):
    """Asked in order of id. `context` and `options` hold each event's start and end."""

    checking = models.ForeignKey(Checking, models.CASCADE, related_name="questions")
    document = models.ForeignKey(Document, models.RESTRICT, related_name="checked_questions")
    name = models.TextField()
    context = models.JSONField()
    options = models.JSONField()
    key = models.PositiveSmallIntegerField()
    verdict = models.SmallIntegerField(null=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name


class GivenAnswer(models.Model):
    question = models.ForeignKey(CheckedQuestion, models.CASCADE, related_name="answers", db_index=False)
    checker = models.ForeignKey(User, models.PROTECT, related_name="+")
    choice = models.PositiveSmallIntegerField()
    several = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "checker"], name="one_answer_per_checker")]

    def __str__(self) -> str:
        return f"{self.checker}: {self.choice}"

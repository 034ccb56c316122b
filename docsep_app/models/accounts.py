from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    """`is_staff` lets a person create projects, and `is_superuser` manage accounts. The rest goes by project roles."""

    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="usernames_ignore_case")]


class ApiToken(models.Model):
    """Acts as its owner. Only a digest of its secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True)
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class AdminAction(models.Model):
    """Nothing in DocSEP changes or removes one."""

    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # none, on the server's command line
    project = models.ForeignKey("Project", models.PROTECT, null=True, related_name="actions")
    action = models.CharField(max_length=60)
    details = models.TextField(blank=True)
    through = models.CharField(max_length=10)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.action

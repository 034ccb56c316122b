from django.db import models


class SharedFolder(models.Model):
    """Which objects of the bucket make up a job's folder. Changing this row publishes them all at once."""

    area = models.CharField(max_length=20)
    key = models.UUIDField()
    files = models.JSONField()  # by path: the digest, size and time of change

    class Meta:
        constraints = [models.UniqueConstraint(fields=["area", "key"], name="one_folder_per_job_and_area")]

    def __str__(self) -> str:
        return f"{self.area}/{self.key.hex}"

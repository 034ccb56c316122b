"""The Celery application."""

from celery import Celery

RUN_JOB = "docsep.run_job"

app = Celery("docsep", include=["docsep_app.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")

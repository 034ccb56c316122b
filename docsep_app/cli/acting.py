"""What a command needs to act in a project. Django must have been started."""

import os
import time

from django.db import DatabaseError
from django.db.models import Q

from annotation.errors import InputError
from docsep_app.jobs.heartbeat import Repeater
from docsep_app.jobs.tasks import perform
from docsep_app.models import Job, Membership, Project, Role, User
from docsep_app.services import audit, jobs
from docsep_app.services.projects import create_project
from modeling.terminal import progress_bar

_POLL_SECONDS = 0.5


def find_admin(name: str, username: str, create: bool = False) -> Membership:
    try:
        projects = list(Project.objects.filter(Q(name=name) | Q(pk=int(name)) if name.isdecimal() else Q(name=name)))
    except DatabaseError as error:
        raise InputError(f"The database is not ready ({error}). Run `docsep serve` on it first.") from error
    users = User.objects.filter(username__iexact=username) if username else User.objects.all()
    if not projects and create:
        if founder := users.filter(is_staff=True).order_by("pk").first():
            return create_project(founder, name)
        raise InputError("Only an admin of this server can create a project. `docsep serve` makes the first one.")
    if len(projects) != 1:
        known = ", ".join(f"{pk} {title!r}" for pk, title in Project.objects.values_list("pk", "name")[:30]) or "none"
        raise InputError(
            f"{len(projects) or 'No'} projects are called {name!r}. Give one's number. There are: {known}."
        )
    if admin := projects[0].memberships.filter(role=Role.ADMIN, user__in=users).order_by("pk").first():
        return admin
    raise InputError(f"{username!r} is not an admin of {projects[0]}.")


def member_id(project: Project, username: str, former: bool = False) -> int:
    here = (
        Q(memberships__project=project) | Q(works__document__project=project)
        if former
        else Q(memberships__project=project)
    )
    if user := User.objects.filter(here, username__iexact=username).first():
        return user.pk
    raise InputError(f"{username!r} is not in {project}. Add them on the People page first.")


def run_to_end(job: Job) -> None:
    """Does the job here, or waits for the worker that got to it first."""
    worker = f"command-{os.getpid()}"
    with progress_bar() as update:
        row = Job.objects.filter(pk=job.pk)
        watcher = Repeater(
            lambda: [update(*step) for step in row.exclude(stage="").values_list("stage", "done", "total")],
            _POLL_SECONDS,
        )
        watcher.start()
        try:
            audit.record(job.created_by, job.project_id, f"start_{job.kind}_job", {"job": job.pk}, "command")
            while row.filter(status__in=[Job.Status.QUEUED, Job.Status.RUNNING]).exists():
                perform(job.pk, worker)
                time.sleep(_POLL_SECONDS / 5)
        except KeyboardInterrupt:
            jobs.cancel(job)
            jobs.release(worker, crashed=False)
            raise
        finally:
            watcher.finish()
    job.refresh_from_db()
    if job.status != Job.Status.FINISHED:
        raise InputError(job.error or "The job was cancelled.")

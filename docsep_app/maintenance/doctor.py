"""Checks the settings, the services and the data."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from uuid import uuid4

from django.conf import settings
from django.core import checks
from django.db import DatabaseError, connection
from kombu.exceptions import KombuError

from annotation.errors import InputError
from docsep_app.environment import variable
from docsep_app.jobs.celery import app
from docsep_app.maintenance import database
from docsep_app.maintenance.backup import Report
from docsep_app.maintenance.data_checks import check_data
from docsep_app.maintenance.findings import Finding
from docsep_app.models.jobs import QUEUES
from docsep_app.queries.accounts import has_admin
from docsep_app.queries.jobs import served_queues
from docsep_app.storage.folders import shared_bucket
from modeling.baselines.llm.address import URL_VARIABLE, endpoint_address
from modeling.knowledge.engines.address import configured_url

_LOW_SPACE_BYTES = 2 * 10**9


class _Concern(Exception):
    """Something to know of, which is neither damage nor a bad setting."""


def examine(report: Report) -> Iterator[Finding]:
    first = {"Settings": _settings, "Disk": _disk, "Broker": _broker, "Storage": _storage, "Search": _search}
    yield from map(_finding, first, first.values())
    yield (own := _finding("Database", _database))
    if own.outcome == "ok":
        yield from (_finding("Admin", _admin), _finding("Workers", _workers))
        try:
            yield from check_data(report)
        except (DatabaseError, InputError, ValueError) as error:
            yield Finding(subject="Data", outcome="failed", message=f"It could not be read: {error}")


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject=subject, outcome="ok", message=check())
    except _Concern as concern:
        return Finding(subject=subject, outcome="warning", message=str(concern))
    except (InputError, DatabaseError, OSError) as error:
        return Finding(subject=subject, outcome="failed", message=" ".join(str(error).split()))


def _settings() -> str:
    found = checks.run_checks(include_deployment_checks=True, databases=[])
    if faults := [f.msg for f in found if f.is_serious() or settings.PUBLIC_URL or f.id == "security.W009"]:
        raise InputError(" ".join(faults))
    if variable(URL_VARIABLE):
        endpoint_address()
    if not settings.PUBLIC_URL and variable("DOCSEP_ALLOWED_HOSTS"):
        raise _Concern("Other machines are answered over plain HTTP. Put an HTTPS proxy in front, and set DOCSEP_URL.")
    if settings.IDENTITY_PROVIDER:
        callback = f"{settings.PUBLIC_URL}/oidc/{settings.IDENTITY_PROVIDER['provider_id']}/callback"
        return f"Sound. The identity provider must allow the redirect address {callback}"
    return f"Sound, for {settings.PUBLIC_URL or 'use on this machine'}."


def _disk() -> str:
    message = (
        f"{(free := shutil.disk_usage(settings.DOCSEP_HOME).free) / 10**9:,.1f} GB free in {settings.DOCSEP_HOME}."
    )
    if free < _LOW_SPACE_BYTES:
        raise _Concern(f"Only {message}")
    return message


def _broker() -> str:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except KombuError as error:
        raise InputError(f"Cannot be reached: {error}. Check DOCSEP_BROKER_URL.") from error
    return "Redis answers." if variable("DOCSEP_BROKER_URL") else "Files in the data folder."


def _storage() -> str:
    with NamedTemporaryFile(dir=settings.DOCSEP_HOME) as probe:
        if not (bucket := shared_bucket()):
            return "The data folder can be written."
        bucket.put(name := f"probe-{uuid4().hex}", Path(probe.name))
        bucket.get(name, Path(probe.name))
        bucket.remove(name)
    return "The bucket can be written and read."


def _search() -> str:
    if not configured_url():
        return "Embedded."
    from modeling.knowledge.engines.clients import Client  # here, because it is slow to load

    client = Client(configured_url())
    return f"{client.product} answers at {client.address}."


def _database() -> str:
    if not (applied := database.applied_migrations()):
        raise _Concern("It is empty, and so there is no admin or worker yet. `docsep serve` sets it up.")
    if database.unknown_migrations(applied):
        raise InputError("It belongs to a later release of DocSEP.")
    if database.pending_migrations():
        raise _Concern("It is from an earlier release. `docsep serve` backs it up and upgrades it.")
    return f"{connection.display_name}, up to date."


def _admin() -> str:
    if not has_admin():
        raise _Concern("There is none yet. `docsep serve` prints a link that creates one.")
    return "There is one."


def _workers() -> str:
    if unserved := sorted(set(QUEUES) - served_queues()):
        raise _Concern(f"None takes jobs from: {', '.join(unserved)}. Run `docsep worker`.")
    return "Both queues have one."

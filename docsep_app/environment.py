"""Turns the environment's addresses into Django's and Celery's settings. No error repeats a value: it may be secret."""

import hashlib
import os
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from docsep_app.home import private_file


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def address(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not variable(name):
        return None
    try:
        parts = urlsplit(variable(name))
        if parts.scheme in schemes and (parts.hostname or "sqlite" in parts.scheme or "host=" in parts.query):
            _ = parts.port  # raises if it is no number
            return parts
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must look like {example}, with any special character percent-encoded.")


def database(home: Path) -> dict[str, Any]:
    given = address("DATABASE_URL", ("postgres", "postgresql", "sqlite"), "postgresql://USER:PASSWORD@HOST/NAME")
    if given:
        config = dict(dj_database_url.parse(variable("DATABASE_URL")))
    else:
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(private_file(home / "docsep.sqlite3"))}
    # Writers queue instead of failing, and an acknowledged edit survives a power cut.
    sqlite = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    # Starting parallel workers, or compiling a query, takes longer than any page's query does.
    postgresql = {"connect_timeout": 10, "options": "-c max_parallel_workers_per_gather=0 -c jit=off"}
    options = sqlite if str(config["ENGINE"]).endswith("sqlite3") else postgresql
    return config | {"OPTIONS": options | config.get("OPTIONS", {}), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}  # type: ignore[operator]


def broker(home: Path) -> tuple[str, str | None, dict[str, Any]]:
    """Its address, its transport if that is our own, and the transport's options."""
    if address("DOCSEP_BROKER_URL", ("redis", "rediss"), "redis://:PASSWORD@HOST:6379/0"):
        return (
            variable("DOCSEP_BROKER_URL"),
            None,
            {"socket_connect_timeout": 3, "socket_timeout": 10, "socket_keepalive": True},
        )
    (messages := home / "broker" / "messages").mkdir(parents=True, exist_ok=True)
    folders = {"data_folder_in": messages, "data_folder_out": messages, "control_folder": home / "broker" / "control"}
    options = {name: str(folder) for name, folder in folders.items()}
    return "filesystem://", "docsep_app.jobs.broker:Transport", options | {"polling_interval": 0.3}


def bucket() -> dict[str, Any] | None:
    """The endpoint and the keys come from AWS's usual variables."""
    if not (given := address("DOCSEP_STORAGE_URL", ("s3",), "s3://BUCKET or s3://BUCKET/PREFIX")):
        return None
    options = {"bucket_name": given.hostname, "location": given.path.strip("/"), "max_memory_size": 16_000_000}
    return {"BACKEND": "docsep_app.storage.bucket.Bucket", "OPTIONS": options}


def identity_provider() -> dict[str, Any] | None:
    if not (issuer := address("DOCSEP_OIDC_URL", ("https", "http"), "https://login.example.org")):
        return None
    if issuer.scheme == "http" and issuer.hostname not in ("localhost", "127.0.0.1"):
        raise ImproperlyConfigured("DOCSEP_OIDC_URL must use https.")
    if not variable("DOCSEP_OIDC_CLIENT_ID"):
        raise ImproperlyConfigured("DOCSEP_OIDC_URL needs DOCSEP_OIDC_CLIENT_ID and DOCSEP_OIDC_SECRET.")
    server = issuer.geturl().partition("/.well-known/")[0].rstrip("/")
    return {
        # Another provider may give the same subject to another person, so accounts belong to the issuer.
        "provider_id": f"oidc-{hashlib.sha256(server.encode()).hexdigest()[:12]}",
        "name": variable("DOCSEP_OIDC_NAME") or issuer.hostname,
        "client_id": variable("DOCSEP_OIDC_CLIENT_ID"),
        "secret": variable("DOCSEP_OIDC_SECRET"),
        "settings": {"server_url": f"{server}/.well-known/openid-configuration", "oauth_pkce_enabled": True},
    }

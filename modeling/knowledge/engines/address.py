"""Where the search server is."""

import os
from urllib.parse import urlsplit

from annotation.errors import InputError


def configured_url() -> str:
    return os.environ.get("DOCSEP_SEARCH_URL", "").strip()


def public_address(url: str) -> str:
    """Without the user and password, so that it can be shown and stored."""
    try:
        parts = urlsplit(url.strip())
        if (
            parts.scheme in ("http", "https")
            and parts.hostname
            and "@" not in parts.path + parts.query + parts.fragment
        ):
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            port = parts.port or (443 if parts.scheme == "https" else 9200)
            return f"{parts.scheme}://{host}:{port}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise InputError(
        "The search server's address must look like http://localhost:9200 or https://USER:PASSWORD@HOST:9200, "
        "with any special character of the password percent-encoded."
    )

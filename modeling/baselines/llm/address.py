"""The OpenAI-compatible endpoint that the server's admin has set, if any. No setting of a run can name another."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from annotation.errors import InputError

URL_VARIABLE, KEY_VARIABLE = "DOCSEP_LLM_URL", "DOCSEP_LLM_KEY"
_PATH = "/chat/completions"


@dataclass(frozen=True)
class Address:
    host: str
    url: str = field(repr=False)  # some services take the key in the query
    key: str = field(repr=False)


def endpoint_address() -> Address:
    url, key = (os.environ.get(name, "").strip() for name in (URL_VARIABLE, KEY_VARIABLE))
    if not url:
        raise InputError(
            f"No endpoint is set up, so no document can be sent to one. Set `backend` to local, or have the server's "
            f"admin set {URL_VARIABLE}."
        )
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise InputError(f"{URL_VARIABLE} is not an address. Write it as in https://example.org/v1.")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY_VARIABLE} holds a character that no key has. Copy it again.")
    path = parts.path.rstrip("/").removesuffix(_PATH) + _PATH
    return Address(parts.hostname, parts._replace(path=path).geturl(), key)

"""The official clients of OpenSearch and Elasticsearch, behind the few calls that DocSEP makes."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

import elasticsearch
import elasticsearch.helpers
import opensearchpy
import opensearchpy.helpers

from annotation.errors import InputError
from modeling.knowledge.engines.address import public_address

RETRIES = 6
FIRST_WAIT_SECONDS = 0.5
_TIMEOUT_SECONDS, _GREETING_SECONDS = 120, 10

# Failures are reported as errors of ours. The clients' own lines can hold the text of requests.
for _name in ("opensearch", "elasticsearch", "elastic_transport"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class ServerError(InputError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """Elasticsearch's client refuses to talk to OpenSearch, so the server is first asked which it is."""

    def __init__(self, url: str) -> None:
        self.address, parts = public_address(url), urlsplit(url.strip())
        login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        options: dict[str, Any] = {"max_retries": 0}
        if parts.scheme == "https" and (authority := os.environ.get("SSL_CERT_FILE")):
            options["ca_certs"] = authority
        self.api: Any = opensearchpy.OpenSearch(self.address, http_auth=login, timeout=_TIMEOUT_SECONDS, **options)
        self.product, self._helpers = "OpenSearch", opensearchpy.helpers
        with self.explaining():
            greeting = self.api.info(request_timeout=_GREETING_SECONDS)
        if not (isinstance(greeting, dict) and isinstance(greeting.get("version"), dict)):
            raise ServerError(f"{self.address} answers, but is neither Elasticsearch nor OpenSearch.")
        if greeting["version"].get("distribution") != "opensearch":
            self.api.close()
            self.api = elasticsearch.Elasticsearch(
                self.address, basic_auth=login, request_timeout=_TIMEOUT_SECONDS, **options
            )
            self.product, self._helpers = "Elasticsearch", elasticsearch.helpers

    def refused_in_bulk(self, actions: Iterable[dict[str, Any]], size: int) -> list[dict[str, Any]]:
        """What the server is too busy for (429), in part or as a whole, is sent again after longer and longer waits."""
        replies = self._helpers.streaming_bulk(
            self.api,
            actions,
            chunk_size=size,
            max_retries=RETRIES,
            initial_backoff=FIRST_WAIT_SECONDS,
            raise_on_error=False,
            yield_ok=False,
        )
        return [reply["index"] for _, reply in replies]

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except (opensearchpy.SSLError, elasticsearch.SSLError) as error:
            raise ServerError(
                f"No secure connection could be made to the search server at {self.address}. "
                "If it has a certificate authority of its own, name that file in SSL_CERT_FILE."
            ) from error
        except (opensearchpy.ConnectionError, elasticsearch.ConnectionError, elasticsearch.ConnectionTimeout) as error:
            raise ServerError(
                f"The search server at {self.address} cannot be reached. Start it, or correct DOCSEP_SEARCH_URL."
            ) from error
        except (opensearchpy.TransportError, elasticsearch.ApiError) as error:
            raise self.refusal(error.status_code, error.error) from error
        except (opensearchpy.OpenSearchException, elasticsearch.TransportError) as error:
            raise ServerError(f"{self.address} does not answer like a search server.") from error

    def refusal(self, status: Any, cause: object) -> ServerError:
        advice = {
            401: "Give the right user and password in DOCSEP_SEARCH_URL.",
            403: "Its user must be allowed to monitor the cluster, and to manage indices named docsep-*.",
            404: "If the index was deleted, or is on another server, correct the address or import the files anew.",
            429: "It stayed too busy, or its disk is full.",
        }.get(status, "Its log says more.")
        kind = cause.get("type") if isinstance(cause, dict) else cause
        return ServerError(f"The search server at {self.address} answered {status} ({kind!s:.100}). {advice}", status)

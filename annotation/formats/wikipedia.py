"""Fetches articles by title through the MediaWiki API."""

import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import unquote

import requests

from annotation.documents import Document
from annotation.errors import InputError
from annotation.formats.prose import BACK_MATTER, credit
from annotation.formats.sources import Findings, UnreadableFile, check_text

MAX_TITLES = 5000
LANGUAGE = r"[a-z]{2,12}(?:-[a-z]{1,12}){0,2}"

_TRIES = 6
_LONGEST_WAIT = 120
_ADDRESS = re.compile(rf"https?://({LANGUAGE})\.(?:m\.)?wikipedia\.org/wiki/([^?#]+).*")
_HEADING = re.compile(r"^(={2,6}) *(.*?) *\1 *$", re.MULTILINE)
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "prop": "extracts|revisions|info|pageprops",
    "explaintext": "1",
    "rvprop": "ids|timestamp",
    "inprop": "url",
    "ppprop": "disambiguation",
    "meta": "siteinfo",
    "siprop": "rightsinfo",
    "redirects": "1",
    "maxlag": "5",
}


def fetch_articles(
    titles: Sequence[str], language: str, findings: Findings, on_title: Callable[[int], None] = lambda done: None
) -> Iterator[Document]:
    """One request at a time, as Wikimedia asks; the API gives only one whole article in each anyway.

    A title may be an article's address. Problems have the title's place in the list as their line.
    """
    if len(titles) > MAX_TITLES or not re.fullmatch(LANGUAGE, language):
        raise InputError(f"Give at most {MAX_TITLES:,} titles, and a language code such as en or de.")
    seen = set()
    with requests.Session() as session:
        session.headers["User-Agent"] = (
            f"DocSEP/{version('docsep')} (annotation tool) {session.headers['User-Agent']!s}"
        )
        for number, typed in enumerate(map(str.strip, titles), start=1):
            address = _ADDRESS.fullmatch(typed)
            site, title = (address[1], unquote(address[2])) if address else (language, typed)
            try:
                if "|" in title:
                    raise UnreadableFile(f"{title!r} is not a title. Put each on a line of its own.")
                reply = _ask(session, site, title, lambda: on_title(number - 1)) if title else None  # noqa: B023
                if reply and (article := _article(reply, title, findings)).metadata["url"] not in seen:
                    seen.add(article.metadata["url"])
                    yield article
            except UnreadableFile as error:
                findings.problem(str(error), number)


def _ask(session: requests.Session, site: str, title: str, keep_alive: Callable[[], None]) -> dict[str, Any]:
    address = os.environ.get("DOCSEP_WIKIPEDIA_API") or f"https://{site}.wikipedia.org/w/api.php"
    for attempt in range(_TRIES):
        keep_alive()
        try:
            response = session.get(address, params=_QUERY | {"titles": title}, timeout=30)
            is_busy = response.status_code == 429 or response.status_code >= 500
            if not is_busy:
                response.raise_for_status()
            reply = {} if is_busy else response.json()
        except requests.RequestException as error:
            raise InputError(
                f"Cannot get articles from {address} ({type(error).__name__}). Check the language and the network."
            ) from error
        refusal = reply.get("error", {})
        if not is_busy and refusal.get("code") not in ("maxlag", "ratelimited"):
            if "query" not in reply:
                raise UnreadableFile(f"Wikipedia refused {title!r}: {refusal.get('info', 'it gave no reason')}")
            return reply["query"]
        asked = response.headers.get("Retry-After", "")
        wait = int(asked) if asked.isdecimal() else 5 * 2**attempt
        if wait > _LONGEST_WAIT:
            break
        for _ in range(wait):
            keep_alive()
            time.sleep(1)
    raise InputError("Wikipedia is busy or is limiting requests from this server. Try again later.")


def _article(reply: dict[str, Any], title: str, findings: Findings) -> Document:
    page: dict[str, Any] = next(iter(reply.get("pages", [])), {"missing": True})
    if page.get("invalid"):
        raise UnreadableFile(f"{title!r} cannot be a title: {page.get('invalidreason', '')}")
    if page.get("missing") or not page.get("revisions"):
        raise UnreadableFile(f"There is no article named {title!r}. Check its spelling and capitals.")
    if "disambiguation" in page.get("pageprops", {}):
        raise UnreadableFile(f"{page['title']!r} lists several articles of that name. Choose one of them.")
    if reply.get("redirects"):
        findings.notice(f"{title!r} redirects to {page['title']!r}.")
    check_text(text := _prose(page.get("extract", "")))
    rights, revision = reply.get("rightsinfo", {}), page["revisions"][0]
    about = {
        "title": page["title"],
        "url": page["fullurl"],
        "revision": str(revision["revid"]),
        "revised": revision["timestamp"],
        "licence": " ".join(filter(None, (rights.get("text"), rights.get("url")))),
    }
    return Document(page["title"], text, metadata=about | {"provenance": credit(about)})


def _prose(extract: str) -> str:
    """Up to the references, and without headings that have nothing under them."""
    lead, *parts = _HEADING.split(extract)
    paragraphs = lead.split("\n")
    for level, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if level == "==" and heading.casefold() in BACK_MATTER:
            break
        paragraphs += [heading, *body.split("\n")] if body.strip() else []
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))

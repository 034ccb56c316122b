"""A MediaWiki API on the loopback address, with invented articles."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from tests.loopback import JsonHandler, serving

LICENCE = {"text": "Creative Commons Attribution-Share Alike 4.0", "url": "https://example.org/by-sa/4.0/"}
EXTRACT = "The river rose.\n\n\n== Course ==\nThe dam broke.\n\n\n== Gallery ==\n\n\n== References ==\nA book."


def answer(title):
    reply = {"rightsinfo": LICENCE}
    if title == "The flood":
        reply["redirects"], title = [{"from": title, "to": "Dunmere flood"}], "Dunmere flood"
    page = {"ns": 0, "title": title.replace("_", " ")}
    if page["title"] in ("Dunmere flood", "Dunmere"):
        page |= {"extract": EXTRACT, "fullurl": f"https://example.org/wiki/{title.replace(' ', '_')}"}
        page |= {"revisions": [{"revid": 42, "timestamp": "2020-05-01T10:00:00Z"}]}
        page |= {"pageprops": {"disambiguation": ""}} if title == "Dunmere" else {}
    else:
        page["missing"] = True
    return {"batchcomplete": True, "query": reply | {"pages": [page]}}


class _Handler(JsonHandler):
    def do_GET(self):
        self.server.agents.append(self.headers["User-Agent"])
        title = dict(parse_qsl(urlsplit(self.path).query))["titles"]
        status, wait, body = self.server.refusals.pop(0) if self.server.refusals else (200, 0, answer(title))
        self.reply(status, body, Retry_After=wait)


@contextmanager
def running_wiki():
    """Its `refusals` are given first, each as (status, seconds to wait, body)."""
    with serving(_Handler) as server:
        server.refusals, server.agents, server.api = [], [], f"{server.address}/w/api.php"
        yield server

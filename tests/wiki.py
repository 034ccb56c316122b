"""A MediaWiki API on the loopback address, with invented articles."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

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


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.agents.append(self.headers["User-Agent"])
        title = dict(parse_qsl(urlsplit(self.path).query))["titles"]
        status, wait, body = self.server.refusals.pop(0) if self.server.refusals else (200, 0, answer(title))
        self.send_response(status)
        self.send_header("Retry-After", str(wait))
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def running_wiki():
    """Its `refusals` are given first, each as (status, seconds to wait, body)."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.refusals, server.agents, server.api = [], [], f"http://127.0.0.1:{server.server_port}/w/api.php"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

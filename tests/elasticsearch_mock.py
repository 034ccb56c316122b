"""The calls of Elasticsearch 9 that DocSEP makes, on the loopback address. It ranks by shared words, not by BM25."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

_CAUSES = {
    400: "document_parsing_exception",
    401: "security_exception",
    404: "index_not_found_exception",
    429: "es_rejected_execution_exception",
}
_SHARDS = {"total": 1, "successful": 1, "skipped": 0, "failed": 0}


def failure(status):
    cause = {"type": _CAUSES[status], "reason": "as the test asked"}
    return {"error": {"root_cause": [cause], **cause}, "status": status}


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        name, _, action = urlsplit(self.path).path[1:].partition("/")
        self.server.requests.append((action or name, self.headers))
        status, reply = self.answer(name, action, [json.loads(line) for line in body.splitlines()])
        self.send_response(status)
        self.send_header("X-Elastic-Product", "Elasticsearch")
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(json.dumps(reply).encode())

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = respond

    def fault(self, place):
        planned = self.server.faults.get(place)
        return planned.pop(0) if planned else None

    def answer(self, name, action, lines):
        indices = self.server.indices
        if status := self.fault(action or name or "greeting"):
            return status, failure(status)
        if not name:
            return 200, {"version": {"number": "9.1.0", "build_flavor": "default"}, "tagline": "You Know, for Search"}
        if name == "_bulk":
            items = [{"index": self.store(a["index"], doc)} for a, doc in zip(lines[::2], lines[1::2], strict=True)]
            return 200, {"took": 1, "errors": any("error" in item["index"] for item in items), "items": items}
        if action == "_msearch":
            return 200, {"took": 1, "responses": [self.search(name, request) for request in lines[1::2]]}
        if (self.command, action) == ("PUT", ""):
            indices[name] = {}
        if name not in indices:
            return 404, failure(404)
        if self.command == "DELETE":
            del indices[name]
        return 200, {"count": len(indices[name]), "_shards": _SHARDS} if action == "_count" else {"acknowledged": True}

    def store(self, action, document):
        if status := self.fault("item"):
            return action | {"status": status, "error": {"type": _CAUSES[status], "reason": "as the test asked"}}
        self.server.indices.setdefault(action["_index"], {})[str(action["_id"])] = document
        return action | {"status": 201, "result": "created"}

    def search(self, name, request):
        if (status := self.fault("search") if name in self.server.indices else 404) in _CAUSES:
            return failure(status)
        words = {clause["term"]["words"] for clause in request["query"].get("bool", {}).get("should", [])}
        shared = ((len(words & set(d["words"].split())), d["number"]) for d in self.server.indices[name].values())
        best = sorted((-score, number) for score, number in shared if score)[: request["size"]]
        hits = [{"_index": name, "_score": -score, "sort": [-score, number]} for score, number in best]
        return {"timed_out": status == "timeout", "_shards": _SHARDS, "hits": {"hits": hits}, "status": 200}

    def log_message(self, *_):
        pass


@contextmanager
def running_elasticsearch():
    """`faults` lists what to answer next, by place: an action such as _bulk, an "item" of one, or one "search"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.indices, server.faults, server.requests = {}, {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()

"""An OpenID Connect provider on the loopback address. It signs in whoever its `person` is, without asking."""

import base64
import hashlib
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

from tests.loopback import JsonHandler, serving

CLIENT, SECRET = "docsep", "a made-up secret that is long enough to sign with"


class _Handler(JsonHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            server.asked = dict(parse_qsl(address.query))
            outcome = {"code": "granted"} if server.person else {"error": "access_denied"}
            back = f"{server.asked['redirect_uri']}?{urlencode({'state': server.asked['state'], **outcome})}"
            return self.reply(302, {}, Location=back)
        paths = {
            "authorization_endpoint": "authorize",
            "token_endpoint": "token",
            "userinfo_endpoint": "me",
            "jwks_uri": "keys",
        }
        described = {name: f"{server.address}/{path}" for name, path in paths.items()} | {"issuer": server.address}
        self.reply(200, server.person if address.path == "/me" else described)

    def do_POST(self):
        server, form = self.server, dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=").decode()
        if (form["client_secret"], proof) != (SECRET, server.asked["code_challenge"]):
            return self.reply(400, {"error": "invalid_grant"})
        claims = {"iss": server.address, "aud": server.audience, "exp": time.time() + 60, **server.person}
        self.reply(
            200, {"access_token": "access", "id_token": jwt.encode(claims, SECRET)}, Content_Type="application/json"
        )


@contextmanager
def running_identity_provider():
    with serving(_Handler) as server:
        server.person, server.audience = {"sub": "1", "preferred_username": "cai"}, CLIENT
        server.environment = {
            "DOCSEP_OIDC_URL": server.address,
            "DOCSEP_OIDC_NAME": "The lab",
            "DOCSEP_OIDC_CLIENT_ID": CLIENT,
            "DOCSEP_OIDC_SECRET": SECRET,
            "no_proxy": "127.0.0.1",
        }
        yield server

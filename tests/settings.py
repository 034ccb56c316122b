"""The real settings, on a throwaway data folder and, if DOCSEP_TEST_DATABASE says so, a throwaway PostgreSQL."""

import atexit
import os
import re
import tempfile

_home = tempfile.TemporaryDirectory(prefix="docsep-tests-")
os.environ["DOCSEP_HOME"] = _home.name
os.environ["DOCSEP_CACHE"] = f"{_home.name}/cache"
# The tests' models are tiny, and torch's threads stall each other on a busy machine.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["HF_HUB_OFFLINE"] = "1"
for _name in list(os.environ):
    if _name == "DATABASE_URL" or re.fullmatch(r"DOCSEP_(\w*URL|LLM_KEY|SECRET_KEY|MODELS)", _name):
        del os.environ[_name]
if os.environ.get("DOCSEP_TEST_DATABASE") == "postgresql":
    from tests.services import Postgres

    atexit.register((_postgres := Postgres().__enter__()).__exit__)
    os.environ["DATABASE_URL"] = _postgres.url()

from docsep_app.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
os.environ.pop("DATABASE_URL", None)  # so that no command that a test starts can reach it

"""The real settings, on a throwaway data folder."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="docsep-tests-")
os.environ["DOCSEP_HOME"] = _home.name
os.environ["DOCSEP_CACHE"] = f"{_home.name}/cache"
# The tests' models are tiny, and torch's threads stall each other on a busy machine.
os.environ["OMP_NUM_THREADS"] = "1"
for _name in ("DATABASE_URL", "DOCSEP_BROKER_URL", "DOCSEP_SEARCH_URL", "DOCSEP_LLM_URL", "DOCSEP_LLM_KEY"):
    os.environ.pop(_name, None)

from docsep_app.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

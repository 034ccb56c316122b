"""Where results that can be worked out again are kept between runs."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    return Path(os.environ.get("DOCSEP_CACHE") or user_cache_path("docsep", appauthor=False), name)

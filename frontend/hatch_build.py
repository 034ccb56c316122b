"""Builds the front end into the wheel, so that an installed DocSEP needs no Node."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontEndBuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        frontend = Path(self.root) / "frontend"
        built = (Path(self.root) / "docsep_app" / "site" / "index.html").exists()
        # The Docker image builds the pages in an earlier stage, and brings only the result.
        if built and (version == "editable" or not (frontend / "package.json").exists()):
            return
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building DocSEP from source needs Node.js 20.19 or later, and npm is not on PATH.")
        if not (frontend / "node_modules").exists():
            subprocess.run([npm, "ci", "--include=dev"], cwd=frontend, check=True)
        subprocess.run([npm, "run", "build"], cwd=frontend, check=True)

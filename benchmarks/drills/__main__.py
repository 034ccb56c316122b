"""Runs the drills, or those named, and prints a row for each result. It fails if any does.

DOCSEP_SERVICES=CONDA_ENVIRONMENT python -m benchmarks.drills [crashes] [outages] [disk] [load] [scale]
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.drills import crashes, disk, load, outages, scale

DRILLS = {"crashes": crashes.run, "outages": outages.run, "disk": disk.run, "load": load.run, "scale": scale.run}


def main() -> None:
    names, all_passed = sys.argv[1:] or list(DRILLS), True
    if "DOCSEP_SERVICES" not in os.environ or not set(names) <= set(DRILLS):
        sys.exit(__doc__)
    for name in names:
        with TemporaryDirectory() as folder:
            for title, passed, seen in DRILLS[name](Path(folder)):
                print(f"| {title} | {'passed' if passed else 'FAILED'} | {seen} |", flush=True)
                all_passed &= passed
    sys.exit(not all_passed)


if __name__ == "__main__":
    main()

"""Drives DocSEP's editor and Label Studio's on the same documents, one tool at a time.

.venv/bin/python -m benchmarks.editor TEXT_FILE [ENVIRONMENT]

TEXT_FILE needs 25,000 words. Label Studio is installed into ENVIRONMENT, or else into a temporary folder.
"""

import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from annotation.documents import Document
from benchmarks.editor import docsep, label_studio
from benchmarks.editor.documents import reference_document
from benchmarks.editor.stopwatch import Timings
from tests.e2e.person import Person, launch
from tests.e2e.server import RunningServer


def run_docsep(browser: Browser, folder: Path, documents: list[Document]) -> list[Timings]:
    timings = []
    with RunningServer(folder, "demo") as server:
        for document in documents:
            admin = Person(browser, server.address).sign_in("admin", server.password("admin"))
            admin.open_as_gold(document, folder / document.name)
            timings.append(docsep.measure(admin))
            print_stretches(document, docsep.keep_editing(admin, stretches=5))
            admin.context.close()
    return timings


def print_stretches(document: Document, stretches: list[docsep.Stretch]) -> None:
    latencies = [latency for stretch in stretches for latency in stretch.latencies]
    print(f"\n{document.name}: key press to paint, 95th percentile of {len(latencies)}: {p95(latencies):.0f} ms\n")
    print("| Edits | 95th percentile, ms | Heap, MB | DOM nodes |\n| ---: | ---: | ---: | ---: |")
    for number, stretch in enumerate(stretches, start=1):
        print(f"| {100 * number} | {p95(stretch.latencies):.0f} | {stretch.heap_bytes / 1e6:.1f} | {stretch.nodes} |")


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def medians(timings: Timings) -> dict[str, float]:
    return {
        "Open from the list": median(timings.from_list),
        "Open in a new tab": median(timings.in_new_tab),
        "Save, from the action": median(save.from_action for save in timings.saves),
        "Save, the request alone": median(save.request_alone for save in timings.saves),
    }


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    source = Path(sys.argv[1]).read_text(encoding="utf-8")
    documents = [reference_document("reference", source), reference_document("ten-times", source, scale=10)]
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder, browser = Path(scratch), launch(playwright)
        program = label_studio.install(Path(sys.argv[2]).resolve() if sys.argv[2:] else folder / "environment")
        ours = run_docsep(browser, folder, documents)
        with label_studio.signed_in(program, folder, browser) as context:
            theirs = [label_studio.measure(context, *case) for case in zip(documents, (5, 3), strict=True)]
        print(f"\nChromium {browser.version}, Label Studio {label_studio.VERSION}; medians in ms\n")
    print("| Document | | DocSEP | Label Studio | Ratio |\n| --- | --- | ---: | ---: | ---: |")
    for document, our, their in zip(documents, map(medians, ours), map(medians, theirs), strict=True):
        for name in our:
            print(f"| {document.name} | {name} | {our[name]:.0f} | {their[name]:.0f} | {their[name] / our[name]:.1f} |")


main()

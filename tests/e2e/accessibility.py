from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"


def serious_findings(page):
    page.wait_for_timeout(500)  # for fading
    page.evaluate(AXE.read_text() + "; null")
    found = page.evaluate("axe.run()")["violations"]
    return [(v["id"], node["html"]) for v in found if v["impact"] in ("serious", "critical") for node in v["nodes"]]

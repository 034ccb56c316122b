import pytest

from annotation.formats.reading import read_paths
from tests.builders import zipped

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def pdf(*pages):
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for text in pages:
        drawing = f"BT /F 12 Tf 20 700 Td ({text}) Tj ET"
        resources = f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{resources}>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF"


def word(body):
    spaces = f'xmlns:w="{WORD}" xmlns:r="{OFFICE}"'
    main = f'<Relationship Id="r1" Type="{OFFICE}/officeDocument" Target="word/document.xml"/>'
    return zipped(
        {
            "_rels/.rels": f'<Relationships xmlns="{RELATIONS}">{main}</Relationships>',
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
        }
    )


def test_a_pdf_gives_its_pages_and_names_those_that_may_be_scans(read):
    reading = read(
        {"a.PDF": pdf("The buyer shall pay in May.", "", "The seller shall then ship it."), "scan.pdf": pdf("")}
    )
    assert reading.documents[0].text == "The buyer shall pay in May.\n\nThe seller shall then ship it."
    assert ("OCR" in reading.problems[0].message, reading.notices[0].message.endswith("scans: 2.")) == (True, True)


def test_a_word_file_gives_paragraphs_and_tables_with_tracked_changes_accepted(read):
    def run(text, tag="t"):
        return f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'

    changed = f"{run('Pay in ')}<w:del>{run('May', 'delText')}</w:del><w:ins>{run('June')}</w:ins>{run(' &amp; ship.')}"
    table = f"<w:tbl><w:tr><w:tc><w:p>{run('Price')}</w:p></w:tc></w:tr></w:tbl>"
    (document,) = read({"a.docx": word(f"<w:p>{changed}</w:p>{table}<w:p>{run('End.')}</w:p>")}).documents
    assert document.text == "Pay in June & ship.\n\nPrice\n\nEnd."


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "iso-8859-2"])
def test_a_web_page_gives_what_a_reader_sees(read, encoding):
    page = f"""<html><head><meta charset="{encoding}"><title>Tab</title></head><body><script>run()</script>
    <p>Zoë <b>sha</b>ll
    pay.</p><table><tr><td>1.</td><td>Then &lt;ship&gt;.</td></tr></table></body></html>"""
    (document,) = read({"a.htm": page.encode(encoding)}).documents
    assert document.text == "Zoë shall pay.\n\n1. Then <ship>."


def test_a_saved_article_gives_its_prose_revision_and_licence(read):
    page = """<head><script>{"wgRevisionId":42}</script><link rel="license" href="https://example.org/by-sa"></head>
    <h1 id="firstHeading">Flood</h1><div id="mw-content-text"><div class="mw-parser-output">
    <table><tr><td>Box</td></tr></table><p>It rained.<sup class="reference">[1]</sup></p>
    <h2>References</h2><p>A book.</p></div></div>"""
    (document,) = read({"a.html": page}).documents
    assert document.text == "It rained."
    assert (
        document.metadata.items()
        >= {"title": "Flood", "revision": "42", "licence": "https://example.org/by-sa"}.items()
    )


def test_every_public_contract_is_read(corpora):
    reading = read_paths([corpora / "cuad"])
    assert (len(reading.documents), reading.problems) == (110, [])

"""Takes the text out of PDF, Word and HTML files."""

import io
import re
import warnings
from contextlib import ExitStack, closing

import pypdfium2
from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning
from docx2python import docx2python
from docx2python.iterators import iter_at_depth
from inscriptis import get_text

from annotation.documents import Document
from annotation.formats.sources import (
    MAX_DOCUMENT_CHARACTERS,
    MAX_WHOLE_BYTES,
    Findings,
    SourceFile,
    UnreadableFile,
    check_text,
    unify_line_ends,
)
from annotation.formats.zips import open_zip

BACK_MATTER = frozenset(
    {
        "see also",
        "references",
        "notes",
        "footnotes",
        "citations",
        "sources",
        "bibliography",
        "further reading",
        "external links",
    }
)

MAX_PAGES = 5000
MAX_HTML_BYTES = 30_000_000
_WORDS_ON_A_REAL_PAGE = 5
# What docx2python puts in place of links, pictures and footnote marks.
_WORD_MARKERS = re.compile(
    r'<a href="[^"]*">|</a>|----Image alt text---->[^<]*<|----(?:footnote|endnote|media/)[\w.-]*?----'
)
_WIKI_FURNITURE = (
    "table, figure, sup.reference, .mw-editsection, .hatnote, .shortdescription, .navbox, .thumb, .toc, .reflist, "
    ".mw-references-wrap, .noprint, .sidebar, .gallery"
)


def _tidy(text: str) -> str:
    """Layout leaves runs of spaces and blank lines that the author never typed."""
    lines = (" ".join(line.split()) for line in unify_line_ends(text).replace("\0", "").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _document(file: SourceFile, text: str, metadata: dict[str, str] | None = None) -> Document:
    check_text(text := _tidy(text))
    return Document(file.name.stem, text, metadata=metadata or {})


def read_pdf(file: SourceFile, findings: Findings) -> Document:
    pages: list[str] = []
    try:
        with closing(pypdfium2.PdfDocument(file.read_bytes())) as pdf:
            if len(pdf) > MAX_PAGES:
                raise UnreadableFile(f"The PDF has {len(pdf):,} pages; the limit is {MAX_PAGES:,}. Split it.")
            length = 0
            for page in pdf:
                # PDFium marks a hyphen at the end of a line with a control character.
                pages.append(re.sub("[\x02\ufffe]", "-", page.get_textpage().get_text_bounded()))
                page.close()
                if (length := length + len(pages[-1])) > 2 * MAX_DOCUMENT_CHARACTERS:
                    break
    except pypdfium2.PdfiumError as error:
        raise UnreadableFile(f"The PDF is damaged or has a password. {error}") from error
    blank = [str(number) for number, text in enumerate(pages, start=1) if len(text.split()) < _WORDS_ON_A_REAL_PAGE]
    if len(blank) == len(pages):
        raise UnreadableFile(
            "The PDF has no text layer, so it is probably a scan. Run text recognition (OCR) on it first."
        )
    if blank:
        findings.notice(f"These pages have next to no text, and may be scans: {', '.join(blank[:30])}.")
    return _document(file, "\n".join(page.strip() for page in pages))


def read_word(file: SourceFile, findings: Findings) -> Document:
    with ExitStack() as open_files:
        open_zip(file, open_files, max_unpacked=2 * MAX_WHOLE_BYTES)
    content = io.BytesIO(file.read_bytes())
    try:
        with docx2python(content, duplicate_merged_cells=False) as word:
            body, notes, margins = (
                [_WORD_MARKERS.sub("", paragraph) for part in parts for paragraph in iter_at_depth(part, 4)]
                for parts in ([word.body], [word.footnotes, word.endnotes], [word.header, word.footer])
            )
    except Exception as error:  # The library raises whatever its parsers do.
        raise UnreadableFile("The file is damaged, or is not a Word document. Save it again as .docx.") from error
    if "".join(margins).strip():
        findings.notice("Page headers and footers are left out.")
    return _document(file, "\n\n".join([*body, *notes]))


def read_html(file: SourceFile, findings: Findings) -> Document:
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        page = BeautifulSoup(file.read_text(MAX_HTML_BYTES, is_html=True).removeprefix("\ufeff") + "<br>", "lxml")
    metadata = {}
    body = page.select_one("#mw-content-text .mw-parser-output")
    if body:
        metadata = _about_article(page)
        _keep_prose(body)
        findings.notice("Only the article's prose is kept: no menus, tables, captions or references.")
    for unseen in page.select("head, script, style, template, nav, [hidden]"):
        unseen.extract()
    # Filings lay numbered paragraphs out in tables, which read as prose only row by row.
    for element in page.select("table, thead, tbody, tfoot, tr, td, th"):
        if element.name in ("td", "th"):
            element.append(" ")
        element.name = "span" if element.name in ("td", "th") else "div"
    try:
        return _document(file, get_text(f"<html><body>{body or page}</body></html>"), metadata)
    except RecursionError as error:
        raise UnreadableFile("The page's elements are nested too deeply. Save it as text.") from error


def _about_article(page: BeautifulSoup) -> dict[str, str]:
    heading = page.select_one("#firstHeading")
    revision = re.search(r'"wgRevisionId":(\d+)', "".join(str(script.string) for script in page.select("script")))
    links = {key: page.select_one(f"link[rel={rel}]") for key, rel in (("url", "canonical"), ("licence", "license"))}
    about = {key: str(link.get("href", "")) for key, link in links.items() if link}
    about |= {"title": heading.get_text().strip() if heading else "", "revision": revision[1] if revision else ""}
    about = {key: value for key, value in about.items() if value}
    return about | {"provenance": credit(about)}


def credit(about: dict[str, str]) -> str:
    details = [
        f"{word} {about[key]}".strip()
        for word, key in (("revision", "revision"), ("", "url"), ("licence:", "licence"))
        if key in about
    ]
    return f"From the wiki article “{about.get('title', '')}” by its contributors ({', '.join(details)})."


def _keep_prose(body: Tag) -> None:
    for furniture in body.select(_WIKI_FURNITURE):
        furniture.extract()
    for heading in body.select("h2"):
        if heading.get_text().strip().casefold() in BACK_MATTER:
            start = heading.find_parent(class_="mw-heading") or heading
            for element in [start, *start.next_siblings]:
                element.extract()

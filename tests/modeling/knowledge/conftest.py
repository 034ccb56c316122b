import pytest

from modeling.knowledge.indexing import build_knowledge
from modeling.knowledge.sources.opening import open_source


@pytest.fixture
def url():
    return ""


@pytest.fixture
def index(tmp_path, url):
    """Indexes files, or the text of a table, into the test's knowledge base."""

    def build(*contents, folder=tmp_path / "base", **options):
        sources = []
        for number, content in enumerate(contents):
            if isinstance(content, str | bytes):
                path = tmp_path / f"table-{number}.txt"
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
                content = path
            sources.append(open_source(content))
        return build_knowledge(sources, folder, **{"url": url} | options)

    return build


@pytest.fixture
def base(tmp_path):
    return tmp_path / "base"

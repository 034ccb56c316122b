import pytest

from annotation.errors import InputError
from annotation.formats import wikipedia
from annotation.formats.sources import Findings


def fetch(*titles):
    findings = Findings("Titles")
    return list(wikipedia.fetch_articles(titles, "en", findings)), findings


def test_an_article_keeps_its_prose_revision_and_licence(wiki):
    (article,), _ = fetch("https://en.wikipedia.org/wiki/Dunmere_flood#Course")
    assert (article.name, article.text) == ("Dunmere flood", "The river rose.\n\nCourse\n\nThe dam broke.")
    assert article.metadata["revision"] == "42"
    assert "Share Alike 4.0" in article.metadata["licence"]
    assert wiki.agents[0].startswith("DocSEP/")


def test_redirects_are_followed_once_and_titles_without_an_article_are_named(wiki):
    articles, findings = fetch("The flood", "", "Nowhere", "Dunmere flood", "Dunmere", "a|b")
    assert [article.name for article in articles] == ["Dunmere flood"]
    assert "redirects to 'Dunmere flood'" in findings.notices[0].message
    assert [problem.line for problem in findings.problems] == [3, 5, 6]
    for problem, cause in zip(findings.problems, ["no article", "several articles", "not a title"], strict=True):
        assert cause in problem.message


def test_a_rate_limit_is_waited_out(wiki, monkeypatch):
    waits = []
    monkeypatch.setattr(wikipedia.time, "sleep", waits.append)
    wiki.refusals += [(429, 3, "Too many requests"), (200, 2, {"error": {"code": "maxlag"}})]
    assert (len(fetch("Dunmere flood")[0]), sum(waits)) == (1, 5)


@pytest.mark.parametrize(
    ("refusals", "cause"),
    [
        ([(429, 0, "")] * 6, "limiting requests"),
        ([(429, 9000, "")], "limiting requests"),
        ([(403, 0, "")], "Cannot get"),
    ],
)
def test_a_lasting_refusal_is_an_error_and_never_a_missing_article(wiki, refusals, cause):
    wiki.refusals += refusals
    with pytest.raises(InputError, match=cause):
        fetch("Dunmere flood")

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.contracts import cut_after, propose_cut
from annotation.documents import Document
from tests.builders import CONTRACT

MEANS = "A day means any day on which banks are open."


def kept(text, words=2500):
    document = Document("contract", text)
    return propose_cut(document, words).apply(document).text


@pytest.mark.parametrize(
    ("heading", "inside", "following"),
    [
        ("ARTICLE I\nDEFINITIONS", "1.1 Day.", "ARTICLE II\nSALE"),
        ("1. Definitions and Interpretation", "1.2 Day.", "2. Sale"),
        ("Section 1.01 Defined Terms.", "(a)", "Section 1.02 Sale."),
        ("3.0 CERTAIN DEFINITIONS:", "3.1", "4.0 SALE"),
    ],
)
def test_the_definitions_end_at_the_next_heading_of_their_rank(heading, inside, following):
    assert (
        kept(f"We agree.\n\n{heading}\n{inside} {MEANS}\n\n{following}\nWe sell.")
        == f"We agree.\n\n{following}\nWe sell."
    )


def test_a_reference_to_a_section_ends_nothing():
    assert kept(CONTRACT) == "SUPPLY AGREEMENT\n\n" + CONTRACT[CONTRACT.index("2. Delivery. Seller") :].strip()


def test_a_table_of_contents_is_not_the_definitions():
    text = "1. Definitions ........ 2\n2. Sale ........ 3\n\nWe sell what the buyer wants to buy."
    assert kept(text) == text


def test_the_limit_counts_kept_words_and_falls_at_a_sentences_end():
    text = f"1. Definitions. {MEANS}\n2. Sale. " + "The seller shall ship all goods soon. " * 9
    assert (
        kept(text, words=20) == "2. Sale. The seller shall ship all goods soon. The seller shall ship all goods soon."
    )


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(1, 9))), st.integers(1, 40))
def test_corrections_in_any_order_keep_exactly_the_rest(parts, end):
    cut = cut_after(Document("d", "x" * 40), [(start, start + size) for start, size in parts], end=end)
    expected = set(range(end)) - {at for start, size in parts for at in range(start, start + size)}
    assert [at for part in cut.kept() for at in range(*part)] == sorted(expected)

from itertools import pairwise

import pytest

from annotation.documents import Document
from annotation.text import sentence_starts


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Lee of Acme, Inc. shall pay\nthe U.S. Treasury. ", "It is due."],
        ['He said "Stop." ', "Did she? ", "Yes!"],
        ["PAYMENT\n\n", "Fees rise by 1.5 percent, i.e. slowly."],
        ["it rained.\n", "we left."],
    ],
)
def test_sentences_end_where_a_reader_would_say(sentences):
    text = "".join(sentences)
    assert [text[a:b] for a, b in pairwise([*sentence_starts(Document("d", text)), len(text)])] == sentences

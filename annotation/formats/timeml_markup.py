"""What a TimeML file has beside its annotations, kept in the document's metadata so that it can be written again."""

from pydantic import BaseModel, ValidationError

from annotation.documents import Document

METADATA_KEY = "timeml"
# SLINK and ALINK become arguments of their first event, with roles such as SLINK-MODAL.
SUBORDINATING = {"SLINK": "subordinatedEventInstance", "ALINK": "relatedToEventInstance"}
FACT_VALUE = "FACT_VALUE"


class Wrapper(BaseModel):
    """An element round some text, such as DCT, TITLE, TEXT or SIGNAL."""

    tag: str
    attributes: dict[str, str]
    start: int
    end: int


class Markup(BaseModel):
    wrappers: list[Wrapper] = []  # outer ones first
    instances: dict[str, str] = {}  # by span: the id by which other corpora, such as MATRES, know it

    @classmethod
    def of(cls, document: Document) -> "Markup":
        try:
            return cls.model_validate_json(document.metadata.get(METADATA_KEY, "{}"))
        except ValidationError:
            return cls()

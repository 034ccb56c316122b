"""The tables: one module per subject."""

from docsep_app.models.accounts import AdminAction, ApiToken, User
from docsep_app.models.adjudication import Decision, Settlement
from docsep_app.models.checks import CheckedQuestion, Checking, GivenAnswer
from docsep_app.models.datasets import Dataset
from docsep_app.models.documents import Document, DocumentStatus, Purpose, StartingPoint, Tally
from docsep_app.models.imports import StagedDocument, Upload
from docsep_app.models.jobs import Job, Worker
from docsep_app.models.knowledge import KnowledgeBase
from docsep_app.models.projects import JoinLink, Membership, Project, Role
from docsep_app.models.qualification import Attempt, is_qualified
from docsep_app.models.runs import Run
from docsep_app.models.storage import SharedFolder
from docsep_app.models.suggestions import Offer, Suggester
from docsep_app.models.work import Bookmark, Edit, StoredLink, StoredSpan, Work

__all__ = [
    "AdminAction",
    "ApiToken",
    "Attempt",
    "Bookmark",
    "CheckedQuestion",
    "Checking",
    "Dataset",
    "Decision",
    "Document",
    "DocumentStatus",
    "Edit",
    "GivenAnswer",
    "Job",
    "JoinLink",
    "KnowledgeBase",
    "Membership",
    "Offer",
    "Project",
    "Purpose",
    "Role",
    "Run",
    "Settlement",
    "SharedFolder",
    "StagedDocument",
    "StartingPoint",
    "StoredLink",
    "StoredSpan",
    "Suggester",
    "Tally",
    "Upload",
    "User",
    "Work",
    "Worker",
    "is_qualified",
]

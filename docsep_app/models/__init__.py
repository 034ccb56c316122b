"""The tables: one module per subject."""

from docsep_app.models.accounts import User
from docsep_app.models.adjudication import Decision
from docsep_app.models.datasets import Dataset
from docsep_app.models.documents import Document
from docsep_app.models.jobs import Job, Worker
from docsep_app.models.projects import Membership, Project, Role
from docsep_app.models.runs import Run
from docsep_app.models.work import Bookmark, Edit, StoredLink, StoredSpan, Work

__all__ = [
    "Bookmark",
    "Dataset",
    "Decision",
    "Document",
    "Edit",
    "Job",
    "Membership",
    "Project",
    "Role",
    "Run",
    "StoredLink",
    "StoredSpan",
    "User",
    "Work",
    "Worker",
]

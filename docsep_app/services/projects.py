from django.db import transaction

from annotation.edits import EditConflict
from annotation.errors import InputError
from annotation.stages import AS_IN_THE_PAPER, SINGLE, Stage
from docsep_app.models import Membership, Project, Role, User, Work
from docsep_app.project_templates import Template
from docsep_app.services.accounts import create_account, new_invitation
from docsep_app.services.qualification import call_off_tests
from docsep_app.services.stages import lock_project
from docsep_app.services.tallies import recount


@transaction.atomic
def create_project(
    admin: User,
    name: str,
    description: str = "",
    template: Template = Template.GENERAL,
    in_stages: bool = False,
    is_sample: bool = False,
) -> Membership:
    project = Project.objects.create(
        name=name,
        description=description,
        schema=template.schema().model_dump(mode="json"),
        stages=[Stage(kind=kind).model_dump(mode="json") for kind in (AS_IN_THE_PAPER if in_stages else SINGLE)],
        guidelines=template.guidelines(),
        is_sample=is_sample,
    )
    return Membership.objects.create(project=project, user=admin, role=Role.ADMIN)


def change_guidelines(project: Project, before: str, after: str) -> None:
    if not Project.objects.filter(pk=project.pk, guidelines__in=[before, after]).update(guidelines=after):
        raise EditConflict("Someone else has changed the guidelines. Copy your text, then reload to see theirs.")


@transaction.atomic
def invite_person(project: Project, admin: User, username: str, role: Role) -> str:
    """Makes a new account in the project, and returns its invitation token."""
    user = create_account(username, invited_by=admin)
    Membership.objects.create(project=project, user=user, role=role)
    return new_invitation(user, admin)


@transaction.atomic
def add_existing_person(project: Project, username: str, role: Role) -> None:
    user = User.objects.filter(username__iexact=username.strip()).first()
    if user is None:
        raise InputError(f"There is no account named {username!r}. Check the spelling, or invite a new person.")
    _, added = Membership.objects.get_or_create(project=project, user=user, defaults={"role": role})
    if not added:
        raise InputError(f"{user} is already in this project.")


@transaction.atomic
def change_role(member: Membership, role: Role) -> None:
    if role != Role.ADMIN:
        _require_another_admin(member)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def remove_person(member: Membership) -> None:
    """Their work stays. What they submitted still counts, and their other places are freed."""
    project = lock_project(member.project_id)
    _require_another_admin(member)
    call_off_tests(member, range(len(project.plan)))
    unfinished = Work.objects.open().filter(document__project=project, annotator_id=member.user_id)
    freed = list(unfinished.values_list("document", flat=True))
    unfinished.update(withdrawn=Work.Withdrawn.RELEASED)
    recount(project, *freed)
    member.delete()


def _require_another_admin(member: Membership) -> None:
    admins = member.project.memberships.select_for_update().filter(role=Role.ADMIN)
    if all(admin.pk == member.pk for admin in admins):
        raise InputError("A project needs an admin. Make someone else an admin first.")

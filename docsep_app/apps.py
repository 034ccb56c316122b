from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class DocsepConfig(AppConfig):
    name = "docsep_app"
    verbose_name = "DocSEP"

    def ready(self) -> None:
        checks.register(check_pages_are_built, deploy=True)


def check_pages_are_built(**kwargs: object) -> list[checks.Error]:
    if (settings.SITE_FOLDER / "index.html").exists():
        return []
    return [checks.Error("The web pages have not been built.", hint="Run `make setup`.", id="docsep.E001")]

"""The models that can be trained, with what a form needs to know of their settings."""

from typing import Literal

from docsep_app.queries.records import Record
from modeling.catalog import ENTRIES
from modeling.config import Settings
from modeling.entry import Preset

SettingValue = bool | int | float | str
# It names a folder, so the pages offer the project's knowledge bases in its place.
KNOWLEDGE_SETTING = "knowledge"


class ModelSetting(Record):
    name: str
    heading: str
    help: str
    kind: Literal["boolean", "integer", "number", "string"]
    optional: bool
    choices: list[str]
    least: float | None
    most: float | None


class ModelInfo(Record):
    name: str
    title: str
    summary: str
    uses_knowledge: bool
    presets: dict[Preset, dict[str, SettingValue]]
    settings: list[ModelSetting]


def catalog() -> list[ModelInfo]:
    return [
        ModelInfo(
            name=entry.name,
            title=entry.title,
            summary=entry.summary,
            uses_knowledge=KNOWLEDGE_SETTING in entry.settings_type.model_fields,
            presets={preset: entry.settings(preset, {}).model_dump(exclude={KNOWLEDGE_SETTING}) for preset in Preset},
            settings=_described(entry.settings_type),
        )
        for entry in ENTRIES
    ]


def _described(settings_type: type[Settings]) -> list[ModelSetting]:
    return [
        ModelSetting(
            name=name,
            heading=settings_type.heading_of(name),
            help=schema["description"],
            kind=schema["type"],
            optional=schema.get("default") == "",
            choices=schema.get("enum", []),
            least=schema.get("minimum", schema.get("exclusiveMinimum")),
            most=schema.get("maximum", schema.get("exclusiveMaximum")),
        )
        for name, schema in settings_type.model_json_schema()["properties"].items()
        if name != KNOWLEDGE_SETTING
    ]

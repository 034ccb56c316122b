"""The models that can be trained, with what a form needs to know of their settings."""

import re
from typing import Literal

from annotation.errors import InputError
from docsep_app.queries.records import Record
from modeling.catalog import ENTRIES, find_model
from modeling.config import PATH_SETTINGS, Settings
from modeling.entry import Family, Preset

SettingValue = bool | int | float | str
MODEL_SETTINGS = ("encoder", "parser", "language_model")
_MODEL_NAME = re.compile(r"\w[\w.-]{0,99}(/\w[\w.-]{0,99}){0,3}", re.ASCII)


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
    family: Family
    knowledge_setting: str  # a path, for which the pages offer the project's knowledge bases; or empty
    presets: dict[Preset, dict[str, SettingValue]]
    settings: list[ModelSetting]


def knowledge_setting(model: str) -> str:
    return next((name for name in PATH_SETTINGS if name in find_model(model).settings_type.model_fields), "")


def catalog() -> list[ModelInfo]:
    return [
        ModelInfo(
            name=entry.name,
            title=entry.title,
            summary=entry.summary,
            family=entry.family,
            knowledge_setting=knowledge_setting(entry.name),
            presets={preset: entry.settings(preset, {}).model_dump(exclude=set(PATH_SETTINGS)) for preset in Preset},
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
        if name not in PATH_SETTINGS
    ]


def require_named_models(settings: Settings) -> None:
    """A worker looks for these in its folder of models, and then on the hub. No other file can be named."""
    for name in MODEL_SETTINGS:
        value = getattr(settings, name, "")
        is_remote = name == "language_model" and getattr(settings, "backend", "") == "endpoint"
        if value and not is_remote and not _MODEL_NAME.fullmatch(value):
            raise InputError(
                f"`{name}` must be a model's name, or a folder within the workers' folder of models. "
                "Another path can be given only on the command line."
            )

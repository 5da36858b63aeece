"""Checking settings against a JSON schema, with messages that name the key."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from ruleout.errors import RuleoutError, unknown

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_WORDS = {"true": True, "false": False, "null": None}


def checked(value: Any, schema: Mapping[str, Any], key: str = "") -> Any:
    """`value` with the schema's defaults and types, and with absolute paths."""
    value = _conformed(value, schema, key)
    if error := best_match(Draft202012Validator(schema).iter_errors(value)):
        where = ".".join(part for part in [key, *error.path] if part and isinstance(part, str))
        raise RuleoutError(f"Config key '{where}': {error.message}.")
    return value


def existing_path(text: str, key: str) -> str:
    path = Path(text).expanduser().absolute()
    if not path.exists():
        raise RuleoutError(f"Config key '{key}': {path} does not exist.")
    return str(path)


def _conformed(value: Any, schema: Mapping[str, Any], key: str) -> Any:
    types = schema.get("type", [])
    types = [types] if isinstance(types, str) else types
    if isinstance(value, Mapping):
        return _conformed_block(value, schema, key)
    if types == ["array"] and value is not None:
        items = value if isinstance(value, list) else [value]
        return [_conformed(item, schema.get("items", {}), key) for item in items]
    value = _typed(value, types)
    if isinstance(value, str) and schema.get("format") in ("path", "model"):
        on_hub = schema["format"] == "model" and _HUB_NAME.fullmatch(value) and not Path(value).exists()
        return value if on_hub else existing_path(value, key)
    return value


def _conformed_block(block: Mapping[str, Any], schema: Mapping[str, Any], key: str) -> dict[str, Any]:
    properties, others = schema.get("properties", {}), schema.get("additionalProperties", {})
    prefix = f"{key}." if key else ""
    conformed = {}
    defaults = {name: part["default"] for name, part in properties.items() if "default" in part}
    for name, value in {**defaults, **block}.items():
        if name not in properties and others is False:
            raise unknown("config key", f"{prefix}{name}", (prefix + known for known in properties))
        conformed[name] = _conformed(value, properties.get(name, others), f"{prefix}{name}")
    return conformed


def _typed(value: Any, types: list[str]) -> Any:
    """YAML reads 1e-4 as text and a study called 2024 as a number, and `--config` nests only text."""
    if isinstance(value, str) and value.lower() in _WORDS and {"boolean", "null"} & set(types):
        return _WORDS[value.lower()]
    if isinstance(value, str | float) and {"integer", "number"} & set(types):
        with suppress(ValueError):
            number = float(value)
            return int(number) if "integer" in types and number.is_integer() else number
    return str(value) if type(value) is int and types == ["string"] else value

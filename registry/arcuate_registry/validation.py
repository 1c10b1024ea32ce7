"""Rewrites pydantic's complaints as a cause and a fix."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import InitErrorDetails, PydanticCustomError

from arcuate_registry.errors import suggest


def explain(error: ValidationError, fields: Mapping[str, FieldInfo], owner: str) -> ValidationError:
    """The same errors at the same places, each with `cause` and `fix` in its context."""
    # A mistyped key is also a missing one; the first complaint is the useful one.
    details = sorted(error.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
    explained = [
        InitErrorDetails(
            type=PydanticCustomError("explained", "{cause}", _describe(detail, fields, owner)),
            loc=detail["loc"],
            input=detail["input"],
        )
        for detail in details
    ]
    return ValidationError.from_exception_data(owner, explained)


def _describe(detail: Any, fields: Mapping[str, FieldInfo], owner: str) -> dict[str, str]:
    if detail["type"] == "explained":
        return detail["ctx"]
    key = str(detail["loc"][0]) if detail["loc"] else ""
    about = " ".join((fields[key].description or "").split()) if key in fields else ""
    if detail["type"] == "extra_forbidden" and len(detail["loc"]) == 1:
        known = [field.alias or name for name, field in fields.items()]
        return {"cause": f"{owner} has no setting `{key}`.", "fix": suggest(key, known)}
    if detail["type"] == "missing":
        return {"cause": f"{owner} needs `{detail['loc'][-1]}`.", "fix": f"add it. {about}".strip()}
    message = detail["msg"].removeprefix("Value error, ").replace("Input should", "it should", 1)
    if isinstance(detail["input"], str | int | float):
        message = f"`{detail['input']}` was given, but {message}"
    fix = f"change `{key}`. {about}".strip() if key else ""
    return {"cause": message.rstrip(".") + ".", "fix": fix}

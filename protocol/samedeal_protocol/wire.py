"""The base of every message, and how a faulty one is explained."""

from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails, core_schema

LONGEST_ID = 64

RequestId: TypeAlias = (
    Annotated[int, Field(strict=True)]
    | Annotated[float, Field(strict=True, allow_inf_nan=False)]
    | Annotated[str, Field(max_length=LONGEST_ID)]
)


class Strict(BaseModel):
    """What a client sends: no unknown field, and no value of another type taken for this one."""

    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )


class Request(Strict):
    id: RequestId | None = None
    """Comes back in the reply as `re`."""


class _AnyText:
    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        known = handler(source)
        return core_schema.str_schema(
            metadata={"pydantic_js_functions": [lambda _, describe: describe(known)]}
        )


T = TypeVar("T")
Open: TypeAlias = Annotated[T, _AnyText()]
"""A `Literal` that a later server may add to. It holds any text; its schema lists today's."""
Sparse: TypeAlias = Annotated[T | None, Field(exclude_if=lambda value: value is None)]
"""A field that is left out of its message unless it has a value."""


class Part(BaseModel):
    """What the server sends. Unknown fields are ignored, so an older client keeps working."""

    model_config = ConfigDict(
        frozen=True,
        validate_by_name=True,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


class StoredPart(Part):
    """A part that the server also stores, and so keeps the fields that it does not know."""

    model_config = ConfigDict(extra="allow")


class Event(Part):
    """A whole message from the server. A reply also carries `re`, which the frame adds."""

    def encode(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self)


def explain(error: ValidationError, *, skip: int = 0) -> str:
    """Name each faulty field and its fault. `skip` drops that many leading parts of its path."""
    faults: dict[str, str] = {}
    for fault in error.errors(include_url=False):
        # A field of several types is reported once for each; their labels are not field names.
        path = [str(part) for part in fault["loc"][skip:]]
        if path[:1] == ["id"]:
            faults["id"] = f"should be a number, or a text of at most {LONGEST_ID} characters"
        else:
            faults.setdefault(".".join(path), _in_words(fault))
    lines = [f"{_printable(field)}: {words}" if field else words for field, words in faults.items()]
    return "; ".join(lines[:3])


def _in_words(fault: ErrorDetails) -> str:
    match fault["type"]:
        case "json_invalid":
            return f"this is not JSON ({fault['ctx']['error']})"
        case "dict_type" | "model_type" | "model_attributes_type":
            return "this must be a JSON object"
        case "union_tag_not_found":
            return "type: is required"
        case "union_tag_invalid":
            return f"type: {_printable(fault['ctx']['tag'])} is not a known type"
        case "missing":
            return "is required"
        case "extra_forbidden":
            return "is not a known field"
        case "value_error":
            return str(fault["ctx"]["error"])
    return fault["msg"].removeprefix("Input ")


def _printable(text: str) -> str:
    return text[:40] if text.isprintable() else ascii(text[:40])

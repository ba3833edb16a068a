"""Rewrites every file that is made from the protocol package. A test fails if one is stale."""

import json
from collections.abc import Iterator
from pathlib import Path

from samedeal_protocol import allowances
from samedeal_protocol.schema import (
    ASKED,
    Schema,
    asyncapi,
    definitions,
    json_schema,
    messages,
    openapi,
)

ROOT = Path(__file__).parent.parent
NOTICE = "Made from the pydantic models by `python scripts/generate.py`."
SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}


def generated() -> dict[Path, str]:
    found = definitions()
    return {
        ROOT / "docs/schema.json": json.dumps(json_schema(), indent=1) + "\n",
        ROOT / "docs/asyncapi.json": json.dumps(asyncapi(), indent=1) + "\n",
        ROOT / "docs/openapi.json": json.dumps(openapi(), indent=1) + "\n",
        ROOT / "docs/messages.md": "\n".join(reference(found)),
        ROOT / "clients/web/types/messages.d.ts": "\n".join(declarations(found)),
        ROOT / "clients/web/samedeal_web/static/race/allowances.js": "\n".join(constants()),
    }


def type_name(definition: str) -> str:
    """`request.Create` is `CreateRequest`, and `event.Board` is `Board`."""
    name = definition.rpartition("/")[2]
    bare = name.rpartition(".")[2]
    return f"{bare}Request" if name.startswith(ASKED) else bare


def type_of(schema: Schema) -> str:
    """In TypeScript, which the reference uses too."""
    if "$ref" in schema:
        return type_name(schema["$ref"])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(dict.fromkeys(map(type_of, options)))
    if "const" in schema or "enum" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    match schema["type"]:
        case "array":
            item = type_of(schema["items"])
            return f"({item})[]" if " | " in item else f"{item}[]"
        case "object":
            return f"{{ [key: string]: {type_of(schema['additionalProperties'])} }}"
        case "null":
            return "null"
        case scalar:
            return SCALARS[scalar]


def about(schema: Schema) -> str:
    return " ".join(schema.get("description", "").split())


def declarations(found: dict[str, Schema]) -> Iterator[str]:
    yield f"// {NOTICE}\n"
    for name, schema in found.items():
        if about(schema):
            yield f"/** {about(schema)} */"
        if "properties" not in schema:
            yield f"export type {type_name(name)} = {type_of(schema)};\n"
            continue
        yield f"export interface {type_name(name)} {{"
        for field, kind in schema["properties"].items():
            if about(kind):
                yield f"  /** {about(kind)} */"
            optional = "" if field in schema.get("required", []) else "?"
            yield f"  {field}{optional}: {type_of(kind)};"
        yield "}\n"


def constants() -> Iterator[str]:
    yield "/** Made from `samedeal_protocol.allowances` by `python scripts/generate.py`. */\n"
    yield from (f"export const {k} = {v};" for k, v in vars(allowances).items() if k.isupper())
    yield ""


def reference(found: dict[str, Schema]) -> Iterator[str]:
    yield "# Messages\n"
    yield f"{NOTICE} [The protocol](protocol.md) says how they fit together."
    yield "A field marked `?` may be left out. Every request may also carry `id`.\n"
    asked, told = messages(found, "Request"), messages(found, "Event")
    whole = {*asked.values(), *told.values(), "Request", "Event"}
    parts = {type_name(name): name for name in found if name not in whole}
    for heading, entries in ("Requests", asked), ("From the server", told), ("Parts", parts):
        yield f"## {heading}\n"
        for title, name in entries.items():
            yield f"### `{title}`\n"
            if about(found[name]):
                yield about(found[name]) + "\n"
            yield from field_table(found[name], ("type", "id", "re") if name in whole else ())


def field_table(schema: Schema, left_out: tuple[str, ...]) -> Iterator[str]:
    fields = {k: v for k, v in schema.get("properties", {}).items() if k not in left_out}
    if not fields:
        return
    yield "| Field | Type | Meaning |\n|---|---|---|"
    for field, kind in fields.items():
        required = field in schema.get("required", [])
        notes = [about(kind), limits(kind)]
        if not required and kind.get("default") is not None:
            notes.append(f"Default: `{json.dumps(kind['default'])}`.")
        shown = type_of(kind) if required else type_of(kind).removesuffix(" | null")
        cells = (f"`{field}{'' if required else '?'}`", f"`{shown}`", " ".join(filter(None, notes)))
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    yield ""


def limits(schema: Schema) -> str:
    kind = schema.get("anyOf", [schema])[0]
    return f"{kind['minimum']} to {kind['maximum']}." if {"minimum", "maximum"} <= set(kind) else ""


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")

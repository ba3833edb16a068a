"""The protocol as JSON Schema, AsyncAPI and OpenAPI documents, all made from the models."""

import json
import re
from typing import Any, TypeAlias

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import TaggedUnionSchema

from samedeal_protocol import VERSION
from samedeal_protocol.events import EVENTS
from samedeal_protocol.requests import REQUESTS
from samedeal_protocol.resources import FIRST_PAGE, PAGING, PARAMETER, RESOURCES, STATUSES, Resource
from samedeal_protocol.wire import RequestId

Schema: TypeAlias = dict[str, Any]

ASKED, TOLD = "request.", "event."
"""What the name of each definition starts with."""
COMPONENTS = "#/components/schemas/"


class _Plain(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def tagged_union_schema(self, schema: TaggedUnionSchema) -> Schema:
        """`discriminator` is an object to OpenAPI and a text to AsyncAPI. Each `const` will do."""
        return {"oneOf": super().tagged_union_schema(schema)["oneOf"]}


def definitions(base: str = "#/$defs/") -> dict[str, Schema]:
    """Every message and part by name, and the two unions, `Request` and `Event`."""
    asked = REQUESTS.json_schema(ref_template=base + ASKED + "{model}", schema_generator=_Plain)
    told = EVENTS.json_schema(
        ref_template=base + TOLD + "{model}",
        schema_generator=_Plain,
        mode="serialization",
    )
    found = {
        "Request": {"description": "What a client sends.", "oneOf": asked["oneOf"]},
        "Event": {"description": "What the server sends.", "oneOf": told["oneOf"]},
        **{ASKED + name: schema for name, schema in asked["$defs"].items()},
        **{TOLD + name: schema for name, schema in told["$defs"].items()},
    }
    for request in messages(found, "Request").values():
        found[request]["required"] = ["type", *found[request].get("required", [])]
    reply = {
        **TypeAdapter(RequestId).json_schema(),
        "description": "In a reply: the request's `id`.",
    }
    for event in messages(found, "Event").values():
        found[event]["properties"]["re"] = reply
    return found


def messages(found: dict[str, Schema], union: str) -> dict[str, str]:
    """The name of each definition in a union, by its `type` on the wire."""
    names = [option["$ref"].rpartition("/")[2] for option in found[union]["oneOf"]]
    return {found[name]["properties"]["type"]["const"]: name for name in names}


def json_schema() -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Same Deal protocol, version {VERSION}",
        "anyOf": [{"$ref": "#/$defs/Request"}, {"$ref": "#/$defs/Event"}],
        "$defs": definitions(),
    }


def asyncapi() -> Schema:
    found = definitions(COMPONENTS)
    sides = {"receive": messages(found, "Request"), "send": messages(found, "Event")}
    channel = {"$ref": "#/channels/ws"}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Same Deal",
            "version": str(VERSION),
            "description": "One JSON object a text frame, told apart by `type`.",
            "license": {"name": "MIT"},
        },
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "localhost:8000", "protocol": "ws"}},
        "channels": {
            "ws": {
                "address": "/ws",
                "messages": {
                    name: {"name": type, "payload": {"$ref": COMPONENTS + name}}
                    for side in sides.values()
                    for type, name in side.items()
                },
            }
        },
        "operations": {
            action: {
                "action": action,
                "channel": channel,
                "messages": [{"$ref": f"#/channels/ws/messages/{name}"} for name in side.values()],
            }
            for action, side in sides.items()
        },
        "components": {"schemas": found},
    }


def openapi() -> Schema:
    found = definitions(COMPONENTS)
    paths = {resource.path: {"get": _operation(resource, found)} for resource in RESOURCES}
    refusals = {code: _answer(meaning, "Error") for code, (_, meaning) in STATUSES.items()}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Same Deal results",
            "version": str(VERSION),
            "description": "What a spectator is sent, for any site. Times are Unix milliseconds.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "security": [],
        "paths": paths,
        "components": {"responses": refusals, "schemas": _used_by([paths, refusals], found)},
    }


def _operation(resource: Resource[Any], found: dict[str, Schema]) -> Schema:
    request = found[ASKED + resource.request.__name__]
    in_path, fields = PARAMETER.findall(resource.path), request["properties"]
    parameters = [_parameter(name, "path", fields[name], True) for name in in_path]
    for name in resource.query:
        parameters.append(_parameter(name, "query", fields[name], name in request["required"]))
    for name in PAGING if resource.paged else ():
        field = {
            **found[f"{ASKED}Window"]["properties"][name],
            "default": getattr(FIRST_PAGE, name),
        }
        parameters.append(_parameter(name, "query", field, False))
    refusals = {
        str(status): {"$ref": f"#/components/responses/{code}"}
        for code, (status, _) in STATUSES.items()
    }
    return {
        "operationId": resource.name,
        "summary": resource.summary,
        "parameters": parameters,
        "responses": {
            "200": _answer(f"{resource.summary}.", resource.reply.__name__),
            "304": {"description": "It is still as the `ETag` in `If-None-Match` has it."},
            **refusals,
        },
    }


def _parameter(name: str, place: str, field: Schema, required: bool) -> Schema:
    """An address has no null: what is optional is left out."""
    merged = {**field, **field.get("anyOf", [{}])[0]}
    kind = {k: v for k, v in merged.items() if k not in ("anyOf", "description") and v is not None}
    about = (
        {}
        if place == "path" or "description" not in field
        else {"description": field["description"]}
    )
    return {"name": name, "in": place, "required": required, **about, "schema": kind}


def _answer(description: str, model: str) -> Schema:
    schema = {"$ref": COMPONENTS + TOLD + model}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _used_by(root: object, found: dict[str, Schema]) -> dict[str, Schema]:
    used, unread = {}, [root]
    for part in unread:
        for name in re.findall(rf'"{COMPONENTS}([^"]+)"', json.dumps(part)):
            if name not in used:
                used[name] = found[name]
                unread.append(found[name])
    return dict(sorted(used.items()))

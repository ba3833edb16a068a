"""The protocol as JSON Schema and as an AsyncAPI document, both made from the models."""

from typing import Any, TypeAlias

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from samedeal_protocol import VERSION
from samedeal_protocol.events import EVENTS
from samedeal_protocol.requests import REQUESTS
from samedeal_protocol.wire import RequestId

Schema: TypeAlias = dict[str, Any]

ASKED, TOLD = "request.", "event."
"""What the name of each definition starts with."""


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def definitions(base: str = "#/$defs/") -> dict[str, Schema]:
    """Every message and part by name, and the two unions, `Request` and `Event`."""
    asked = REQUESTS.json_schema(
        ref_template=base + ASKED + "{model}", schema_generator=_WithoutFieldTitles
    )
    told = EVENTS.json_schema(
        ref_template=base + TOLD + "{model}",
        schema_generator=_WithoutFieldTitles,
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
    re = {**TypeAdapter(RequestId).json_schema(), "description": "In a reply: the request's `id`."}
    for event in messages(found, "Event").values():
        found[event]["properties"]["re"] = re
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
    found = definitions("#/components/schemas/")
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
                    name: {"name": type, "payload": {"$ref": f"#/components/schemas/{name}"}}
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

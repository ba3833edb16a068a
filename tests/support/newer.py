"""Messages as a later server might send them: with values that this version has never heard of."""

import json
from pathlib import Path

from jsonschema import Draft202012Validator

RELEASED = json.loads(
    (Path(__file__).parents[1] / "compatibility/protocol-1/schema.json").read_text("utf-8")
)["$defs"]
PROTOCOL_1 = Draft202012Validator({"$ref": "#/$defs/Event", "$defs": RELEASED})


def sample(schema, definitions):
    """A value that fits, with every field filled and one row in every list."""
    if "$ref" in schema:
        return sample(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return Choice(schema["enum"])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return sample(options[0], definitions)
    if "prefixItems" in schema:
        return [sample(item, definitions) for item in schema["prefixItems"]]
    if schema["type"] == "array":
        return [sample(schema["items"], definitions)]
    if schema["type"] == "object":
        return {k: sample(v, definitions) for k, v in schema.get("properties", {}).items()}
    return {"string": "x", "integer": 1, "number": 1, "boolean": True}[schema["type"]]


class Choice:
    def __init__(self, values):
        self.values = values


def variations(definitions, extra=()):
    """For each message and each field of it that has a list of values, the message with each."""
    for option in definitions["Event"]["oneOf"]:
        message, choices = sample(option, definitions), []
        json.dumps(message, default=choices.append)
        for varied in choices:
            for value in (*varied.values, *extra):

                def pick(choice, varied=varied, value=value):
                    return value if choice is varied else choice.values[0]

                yield value, json.dumps(message, default=pick)

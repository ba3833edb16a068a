"""The documents made from the models are current, are served, and describe real traffic."""

import asyncio
import json

import pytest
from jsonschema import Draft202012Validator

from samedeal_protocol.schema import asyncapi, definitions, json_schema, messages, openapi
from scripts.generate import generated
from tests.support.processes import http_get
from tests.support.wire import race_between


def validator(union):
    return Draft202012Validator({"$ref": f"#/$defs/{union}", "$defs": definitions()})


def references(document):
    if isinstance(document, dict):
        if "$ref" in document:
            yield document["$ref"]
        document = list(document.values())
    for part in document if isinstance(document, list) else ():
        yield from references(part)


def test_no_generated_file_is_stale():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert stale == [], "run: python scripts/generate.py"


@pytest.mark.parametrize("make", [asyncapi, json_schema, openapi])
def test_every_reference_leads_somewhere(make):
    document = make()
    for reference in references(document):
        target = document
        for step in reference.split("/")[1:]:
            assert step in target, reference
            target = target[step]


def test_the_schema_refuses_what_the_server_refuses():
    Draft202012Validator.check_schema(json_schema())
    requests = validator("Request")
    assert requests.is_valid({"type": "create", "mode": "vegas-3", "seats": 500, "id": "a"})
    for change in {"seats": 501}, {"mode": "spider"}, {"score": 48}, {"type": "dance"}:
        assert not requests.is_valid({"type": "create", "mode": "vegas-3", **change})


async def test_all_that_a_race_sends_fits_the_schema(ana, bo):
    race = await race_between(ana, bo, mode="vegas-3")
    for player in ana, bo:
        await player.play(race, "d", "finish")
    await ana.over(race)
    await ana.ok("record", race=race)
    await ana.ask("join", race="nowhere")
    events = validator("Event")
    for message in ana.seen:
        events.validate(message)
    assert {m["type"] for m in ana.seen} == {
        "welcome",
        "race",
        "board",
        "scores",
        "record",
        "error",
    }


async def test_the_node_serves_each_document_and_answers_every_request_in_them(node):
    for name, make in ("asyncapi", asyncapi), ("schema", json_schema), ("openapi", openapi):
        _, headers, body = await asyncio.to_thread(http_get, f"{node.url}/{name}.json")
        assert headers["Access-Control-Allow-Origin"] == "*"
        assert json.loads(body) == make()
    handled = {kind.model_fields["type"].default for kind in node.node.net.requests.handlers}
    assert handled == set(messages(definitions(), "Request"))

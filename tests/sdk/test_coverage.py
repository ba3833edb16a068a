"""The SDK keeps up with the protocol."""

import ast
from pathlib import Path

import samedeal
from samedeal_protocol.requests import REQUESTS
from samedeal_protocol.requests.challenges import CreateChallenge
from samedeal_protocol.requests.ladder import GetLeaderboard
from samedeal_protocol.requests.races import Create
from samedeal_protocol.requests.tournaments import CreateTournament
from samedeal_protocol.wire import Request


def models(base=Request):
    for model in base.__subclasses__():
        if "type" in model.model_fields:
            yield model
        yield from models(model)


def fields_sent():
    """The keywords with which the SDK builds each model. None stands for `**options`."""
    sent = {}
    for file in Path(samedeal.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func).rpartition(".")[2]
                sent.setdefault(name, set()).update(keyword.arg for keyword in node.keywords)
    return sent


def test_every_request_and_each_of_its_fields_can_be_sent_by_a_method():
    sent, requests = fields_sent(), list(models())
    options = {
        Create: samedeal.RaceOptions,
        CreateChallenge: samedeal.ChallengeOptions,
        CreateTournament: samedeal.TournamentOptions,
        GetLeaderboard: samedeal.options.PageOptions,
    }
    on_the_wire = REQUESTS.json_schema()["discriminator"]["mapping"]
    assert {model.model_fields["type"].default for model in requests} == set(on_the_wire)
    assert [model.__name__ for model in requests if model.__name__ not in sent] == []
    for model in requests:
        typed = options[model].__optional_keys__ if model in options else set()
        wanted = set(model.model_fields) - {"type", "id", "protocol"}
        assert (sent[model.__name__] - {None}) | typed == wanted, model.__name__


def test_it_ships_its_types():
    assert Path(samedeal.__file__).with_name("py.typed").exists()

"""Webhooks as an operator sets them."""

import pytest
from pydantic import ValidationError

from samedeal_protocol.wire import explain
from samedeal_server.config import Config
from tests.support.receivers import SECRET, TOKEN

OWN = f"http://127.0.0.1:9/{TOKEN}"


@pytest.fixture
def configured(monkeypatch):
    def read(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SAMEDEAL_WEBHOOKS__{name}".removesuffix("__ALL"), value)
        return Config()

    return read


def test_an_address_is_all_that_a_chat_needs(configured):
    config = configured(
        CLUB__URL=f" https://ptb.discord.com/api/webhooks/1/{TOKEN}\r",
        WORK_2__URL=f"https://hooks.slack.com/services/{TOKEN}",
        WORK_2__EVENTS="Race.Ended, round.started",
        MINE__URL=OWN,
        MINE__SECRET=SECRET.rstrip("="),
    )
    assert {name: (h.body_format, len(h.event_types)) for name, h in config.webhooks.items()} == {
        "club": ("discord", 3),
        "work_2": ("slack", 2),
        "mine": ("json", 6),
    }
    assert str(config.webhooks["club"].url).endswith(TOKEN)
    assert TOKEN not in repr(config)
    assert SECRET[:20] not in repr(config)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"ALL": OWN}, "SAMEDEAL_WEBHOOKS__CLUB__URL"),
        ({"URL": OWN}, "SAMEDEAL_WEBHOOKS__CLUB__URL"),
        ({"A__URL": f"discord.com/{TOKEN}"}, "a.url: should be a valid URL"),
        ({"A__URL": f"ftp://a.example/{TOKEN}"}, "'http' or 'https'"),
        ({"A__ULR": OWN}, "a.url: is required"),
        ({"A__URL": OWN}, "needs a SECRET"),
        ({"A__URL": OWN, "A__SECRET": f"whsec_{TOKEN * 4}"}, "in base64"),
        ({"A__URL": OWN, "A__SECRET": "whsec_c2hvcnQ="}, "24 or more bytes"),
        ({"A__URL": OWN, "A__SECRET": SECRET, "A__EVENTS": "race.over"}, "'race.ended'"),
        ({"A}__URL": OWN, "A}__SECRET": SECRET}, "letters, digits"),
    ],
)
def test_a_faulty_setting_is_named_without_its_value(configured, settings, words):
    with pytest.raises(ValidationError) as refused:
        configured(**settings)
    assert words in explain(refused.value)
    assert TOKEN not in explain(refused.value) + str(refused.value)

"""One webhook's settings. Each is `SAMEDEAL_WEBHOOKS__<NAME>__<SETTING>` in the environment.

An address or a secret is never part of an error's words.
"""

import re
from base64 import b64decode
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    field_validator,
    model_validator,
)
from pydantic_settings import NoDecode

EventType: TypeAlias = Literal[
    "race.started",
    "race.ended",
    "round.started",
    "round.ended",
    "tournament.started",
    "tournament.ended",
]
RaceClass: TypeAlias = Literal["casual", "quick", "tournament", "challenge", "solo"]
BodyFormat: TypeAlias = Literal["json", "discord", "slack"]

MOST = 16
CHAT_EVENTS: tuple[EventType, ...] = "tournament.started", "round.ended", "tournament.ended"
CHAT_SITES: dict[str, BodyFormat] = {
    "discord.com": "discord",
    "discordapp.com": "discord",
    "slack.com": "slack",
}
SHORTEST_SECRET = 24
"""In bytes, by the Standard Webhooks specification."""


def _words(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


_LOWER, _LIST = BeforeValidator(_lowered), BeforeValidator(_words)


class WebhookSettings(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    url: Annotated[HttpUrl, Field(repr=False)]
    secret: Annotated[tuple[str, ...], NoDecode, _LIST, Field(repr=False)] = ()
    """Several while one replaces another. Each signs."""
    format: Annotated[BodyFormat | None, _LOWER] = None
    events: Annotated[tuple[EventType, ...], NoDecode, _LIST, _LOWER] = ()
    races: Annotated[tuple[RaceClass, ...], NoDecode, _LIST, _LOWER] = ("casual", "quick")
    unlisted: bool = False

    @field_validator("secret")
    @classmethod
    def _whole_keys(cls, secrets: tuple[str, ...]) -> tuple[str, ...]:
        # The library would drop whatever is not base64, and sign with what is left.
        for secret in secrets:
            key = re.fullmatch(r"(?:whsec_)?([A-Za-z0-9+/]+)=*", secret)
            if not key or len(key[1]) % 4 == 1 or len(b64decode(f"{key[1]}==")) < SHORTEST_SECRET:
                raise ValueError(
                    f"must be whsec_ and {SHORTEST_SECRET} or more bytes in base64; "
                    "`samedeal admin webhooks secret` makes one"
                )
        return secrets

    @model_validator(mode="after")
    def _signed(self) -> Self:
        if self.body_format == "json" and not self.secret:
            raise ValueError(
                "needs a SECRET, which `samedeal admin webhooks secret` makes, "
                "or a FORMAT of discord or slack"
            )
        return self

    @property
    def body_format(self) -> BodyFormat:
        site = ".".join((self.url.host or "").split(".")[-2:])
        return self.format or CHAT_SITES.get(site, "json")

    @property
    def event_types(self) -> tuple[EventType, ...]:
        return self.events or (get_args(EventType) if self.body_format == "json" else CHAT_EVENTS)


def _named(value: object) -> object:
    if not (
        isinstance(value, dict) and all(isinstance(v, dict | BaseModel) for v in value.values())
    ):
        raise ValueError("give each a name and an address, as in SAMEDEAL_WEBHOOKS__CLUB__URL")
    if not all(re.fullmatch(r"\w{1,32}", name, re.ASCII) for name in value):
        raise ValueError("a name is up to 32 letters, digits and underscores")
    return value


WebhooksByName: TypeAlias = Annotated[
    dict[str, WebhookSettings], NoDecode, Field(max_length=MOST), BeforeValidator(_named)
]

"""A node's settings. Each is `SAMEDEAL_<NAME>` in the environment, and some are flags too."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import (
    Field,
    IPvAnyNetwork,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    field_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from samedeal_protocol.encodings import decode
from samedeal_protocol.games import ModeName
from samedeal_protocol.numerals import plain_for
from samedeal_server.refused_words import RefusedWords
from samedeal_server.values import DAY
from samedeal_server.webhook_settings import WebhooksByName, WebhookSettings

Days = Annotated[float, Field(gt=0, le=36500)]
PREFIX = "SAMEDEAL_"
CLIENT_SETTINGS = ("server", "config_dir")
"""What the terminal client reads from the same environment."""
_USUAL_PORT = re.compile(r"^(?:(http://.+):80|(https://.+):443)/?$", re.IGNORECASE)


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        env_nested_delimiter="__",
        frozen=True,
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
    )

    host: str = "127.0.0.1"
    """The address to listen on."""
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    """The port to listen on; 0 takes any free one."""
    lan: bool = False
    """Listen on every address, and use the local network's in shared links."""
    public_url: str | None = None
    """The address that shared links use."""
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("samedeal"))
    """Where the node's own Redis keeps its files."""
    redis: Annotated[str | None, Field(repr=False)] = None
    """The URL of a Redis to use instead."""
    origins: Annotated[list[str], NoDecode] = []
    """Other sites whose pages may connect and frame the game, with commas between; `*` is any."""
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []
    """Addresses or networks whose `X-Forwarded-For` is believed, with commas between."""
    refused_words: Path | None = None
    """A file of words that no player's or tournament's name may hold."""
    webhooks: WebhooksByName = {}
    """Where to announce what starts or ends."""
    log_format: Literal["auto", "json", "text"] = "auto"
    """`auto` is text on a terminal and JSON lines anywhere else."""

    fair_play: bool = True
    """Hold games that are too fast, keep shared deals off `best`, and cap results in a day."""
    no_rate_limits: bool = False
    """Lift the limits for each connection, player and address, and fair play, for load tests."""
    message_rate: PositiveFloat = 40
    """Requests a second on one connection, sustained."""
    message_burst: PositiveInt = 200
    """Requests at once on one connection. An auto-finish takes up to about a hundred."""
    max_connections: PositiveInt = 20_000
    """Connections to this node."""
    address_connections: PositiveInt = 4000
    """Connections to this node from one address."""
    hello_timeout: PositiveFloat = 10
    """Seconds for a new connection to say `hello`."""
    guests_per_hour: PositiveInt = 2000
    """New guests from one address. They may all come at once."""
    tournaments_per_day: PositiveInt = 200
    """New tournaments from one address. They may all come at once."""
    open_races: PositiveInt = 50
    """Races that one player can have a seat in."""
    open_tournaments: PositiveInt = 10
    """Unfinished tournaments that one player can organise or enter."""
    open_challenges: PositiveInt = 20
    """Open challenges that one player can have made."""
    watched: PositiveInt = 32
    """Races, challenges, tournaments and leaderboards that one connection can watch."""
    solver_per_minute: PositiveInt = 240
    """Hints and analyses for one player."""
    download_mb_per_minute: PositiveFloat = 30
    """Records, replays and tables built and sent for one player. An address has ten times it."""
    guesses_per_minute: PositiveInt = 20
    """Unknown codes from one connection. One address may send thirty times as many."""
    outgoing_buffer: PositiveInt = 64 * 1024
    """Bytes waiting for one connection before it is sent only the newest pictures."""
    slow_reader_timeout: PositiveFloat = 20
    """Seconds that a connection may stay that far behind before it is dropped."""

    solver_workers: PositiveInt = 1
    """Low-priority processes that run the solver."""
    solver_queue: PositiveInt = 64
    """Requests that may wait for the solver."""
    pool_size: NonNegativeInt = 20
    """Proven deals kept ready for each mode."""

    arena_every_minutes: Annotated[float, Field(ge=0, le=365 * 1440)] = 0
    """How often a public arena starts, counted from midnight UTC. 0 is never."""
    arena_minutes: Annotated[float, Field(gt=0, le=720)] = 30
    """How long each lasts."""
    arena_modes: Annotated[list[ModeName], NoDecode, Field(min_length=1)] = ["aces-up", "vegas-3"]
    """The games that take turns in them, with commas between."""

    lobby_minutes: Annotated[float, Field(gt=0, le=36500 * 1440)] = 60
    """How long a lobby that nobody touches stays open."""
    record_days: Days = 90
    """How long a finished race outside a tournament is kept, and a challenge once it is public."""
    tournament_days: Days | None = None
    """How long a tournament, and each race of it, is kept if a player moved. None is for good."""
    unplayed_days: Days = 7
    """How long if nobody but house bots did. Never longer than `RECORD_DAYS`."""
    guest_days: Days = 30
    """How long a guest who has never played is kept after their last visit."""

    backup_dir: Path | None = None
    """A folder for scheduled backups. Without one, none are taken."""
    backup_every_hours: Annotated[float, Field(ge=0.001, le=365 * 24)] = 24
    """How often one is taken, counted from midnight UTC."""
    backup_keep: PositiveInt = 7
    """How many are kept."""

    @field_validator("origins", "trusted_proxies", "arena_modes", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: object, info: ValidationInfo) -> object:
        """Without the space or carriage return that a file of settings may leave at its end."""
        # A folder with such a name may already hold a node's data.
        if not isinstance(value, str) or info.field_name == "data_dir":
            return value
        if not value.strip():
            raise PydanticUseDefault
        return plain_for(cls.model_fields[info.field_name or ""].annotation, value.strip())

    @field_validator("origins")
    @classmethod
    def _as_browsers_send(cls, origins: list[str]) -> list[str]:
        return [_USUAL_PORT.sub(r"\1\2", origin) for origin in origins]

    @field_validator("public_url")
    @classmethod
    def _site_address(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"https?://[^\s/?#@]+/?", url):
            raise ValueError("must be a site's address with no path, like https://cards.example")
        return url and url.rstrip("/")

    @field_validator("data_dir", "backup_dir")
    @classmethod
    def _expand(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser()

    @field_validator("refused_words")
    @classmethod
    def _readable(cls, file: Path | None) -> Path | None:
        try:
            if file:
                decode((file := file.expanduser()).read_bytes())
        except ValueError as error:
            raise ValueError(f"cannot read {file}: {error}") from None
        except OSError as error:
            raise ValueError(f"cannot read {file}: {error.strerror}") from None
        return file

    @cached_property
    def word_list(self) -> RefusedWords:
        return RefusedWords(decode(self.refused_words.read_bytes()) if self.refused_words else "")

    @property
    def listen_host(self) -> str:
        return "0.0.0.0" if self.lan and is_loopback(self.host) else self.host

    @property
    def lobby_life(self) -> int:
        return round(self.lobby_minutes * 60_000)

    @property
    def record_life(self) -> int:
        return round(self.record_days * DAY)

    @property
    def tournament_life(self) -> int | None:
        return None if self.tournament_days is None else round(self.tournament_days * DAY)

    @property
    def unplayed_life(self) -> int:
        return min(round(self.unplayed_days * DAY), self.record_life)

    @property
    def guest_life(self) -> int:
        return round(self.guest_days * DAY)


def misspelt(variables: Iterable[str]) -> list[str]:
    """A line for each variable that seems meant as a setting, and is none. It shows no value."""
    settings = [name.upper() for name in (*Config.model_fields, *CLIENT_SETTINGS)]
    lines = []
    for variable in sorted(variables):
        start, known, name = PREFIX, settings, variable.upper()
        if webhook := re.match(rf"{PREFIX}WEBHOOKS__.+?__", name):
            start, known = webhook[0], [field.upper() for field in WebhookSettings.model_fields]
        if name.startswith(start):
            if (name := name.removeprefix(start)) in known:
                continue
        else:
            # Only a slip in the prefix makes another program's variable our business.
            parts = re.fullmatch(rf"(S[A-Z_-]{{5,8}}?)[_-]?({'|'.join(known)})", name)
            if not (parts and get_close_matches(parts[1], [PREFIX[:-1]], cutoff=0.85)):
                continue
            name = parts[2]
        nearest = _nearest(name, known)
        if nearest == "WEBHOOKS":
            nearest += "__<NAME>__URL"
        hint = f"; did you mean {start}{nearest}?" if nearest else ""
        lines.append(f"{variable} is not a setting, and is ignored{hint}")
    return lines


def _nearest(name: str, known: list[str]) -> str | None:
    """One with a letter or two changed, or else with a word more or less, or else the likest."""
    related = [one for one in known if f"_{name}_" in f"_{one}_" or name.startswith(f"{one}_")]
    found = get_close_matches(name, known, cutoff=0.8) or related
    return next(iter(found or get_close_matches(name, known, cutoff=0.5)), None)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

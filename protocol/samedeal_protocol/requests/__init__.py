"""Everything that a client can ask, one module for each subject."""

import json
import re
from typing import Annotated, Any, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.requests.challenges import ChallengeRequest
from samedeal_protocol.requests.ladder import LadderRequest
from samedeal_protocol.requests.moderation import ModerationRequest
from samedeal_protocol.requests.players import PlayerRequest
from samedeal_protocol.requests.races import RaceRequest
from samedeal_protocol.requests.solving import SolvingRequest
from samedeal_protocol.requests.tournaments import TournamentRequest
from samedeal_protocol.requests.watching import WatchRequest
from samedeal_protocol.wire import Request, RequestId, explain

AnyRequest: TypeAlias = Annotated[
    PlayerRequest
    | RaceRequest
    | WatchRequest
    | SolvingRequest
    | ChallengeRequest
    | LadderRequest
    | TournamentRequest
    | ModerationRequest,
    Field(discriminator="type"),
]

REQUESTS: TypeAdapter[AnyRequest] = TypeAdapter(AnyRequest)
_IDS: TypeAdapter[RequestId] = TypeAdapter(RequestId)
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


def parse_request(frame: bytes | str) -> Request:
    try:
        request: Request = REQUESTS.validator.validate_json(frame)
    except ValidationError as error:
        fault = _broken_text(frame) or explain(error, skip=1)
        raise Refusal(ErrorCode.BAD_MESSAGE, fault) from None
    return request


def id_of(frame: bytes | str) -> RequestId | None:
    """The `id` of a frame that is refused unread, if it has one that can be sent back."""
    try:
        return _IDS.validate_python(_fields(frame).get("id"))
    except ValidationError:
        return None


def _broken_text(frame: bytes | str) -> str | None:
    """JavaScript sends half a surrogate pair when a text has been cut in the middle of an emoji."""
    for field, value in _fields(frame).items():
        if field.isidentifier() and isinstance(value, str) and _HALF_A_CHARACTER.search(value):
            return f"{field[:40]}: holds half of a character (a lone surrogate)"
    return None


def _fields(frame: bytes | str) -> dict[str, Any]:
    """By the standard library's parser, since pydantic's gives up at a lone surrogate."""
    try:
        fields = json.loads(frame)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}

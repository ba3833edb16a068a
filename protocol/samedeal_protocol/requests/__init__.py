"""Everything that a client can ask, one module for each subject."""

from typing import Annotated, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.requests.ladder import LadderRequest
from samedeal_protocol.requests.players import PlayerRequest
from samedeal_protocol.requests.races import RaceRequest
from samedeal_protocol.requests.solving import SolvingRequest
from samedeal_protocol.requests.tournaments import TournamentRequest
from samedeal_protocol.requests.watching import WatchRequest
from samedeal_protocol.wire import Request, RequestId, explain

AnyRequest: TypeAlias = Annotated[
    PlayerRequest | RaceRequest | WatchRequest | SolvingRequest | LadderRequest | TournamentRequest,
    Field(discriminator="type"),
]

REQUESTS: TypeAdapter[AnyRequest] = TypeAdapter(AnyRequest)
_IDS: TypeAdapter[RequestId] = TypeAdapter(RequestId)


def parse_request(frame: bytes | str) -> Request:
    try:
        request: Request = REQUESTS.validator.validate_json(frame)
    except ValidationError as error:
        raise Refusal(ErrorCode.BAD_MESSAGE, explain(error, skip=1)) from None
    return request


def id_of(frame: bytes | str) -> RequestId | None:
    """The `id` of a frame that is refused unread, if it has one that can be sent back."""
    try:
        return _IDS.validate_python(from_json(frame)["id"])
    except (ValueError, TypeError, KeyError):
        return None

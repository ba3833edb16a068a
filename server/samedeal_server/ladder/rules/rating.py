"""A player's rating in one mode: OpenSkill's Thurstone–Mosteller model, on a chess-like scale."""

from typing import Self

from openskill.models import ThurstoneMostellerFull

from samedeal_protocol.events.races import RatingChange
from samedeal_server.ladder.rules.leaderboards import SETTLED
from samedeal_server.values import Stored

NEWCOMER = 1500
POINTS_PER_MU = 40
SETTLED_SIGMA = 4.2
"""About ten races against equals."""

_MODEL = ThurstoneMostellerFull()


class Rating(Stored):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0

    @property
    def points(self) -> int:
        return round(NEWCOMER + (self.mu - _MODEL.mu) * POINTS_PER_MU)

    @property
    def provisional(self) -> bool:
        return self.sigma > SETTLED_SIGMA

    @property
    def merit(self) -> int:
        return self.points + (0 if self.provisional else SETTLED)

    def shifted(self, change: RatingChange, sign: int) -> Self:
        """With one race's change given again, or for a `sign` of -1 taken back."""
        gain = (change.after - change.before) / POINTS_PER_MU
        return self.but(mu=self.mu + sign * gain, races=self.races + sign)

    def change_from(self, before: "Rating") -> RatingChange:
        return RatingChange(before=before.points, after=self.points, provisional=self.provisional)


def after_race(ratings: list[Rating], ranks: list[int]) -> list[Rating]:
    teams = [[_MODEL.rating(mu=rating.mu, sigma=rating.sigma)] for rating in ratings]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return [
        old.but(mu=new.mu, sigma=new.sigma, races=old.races + 1)
        for old, (new,) in zip(ratings, rated, strict=True)
    ]

"""Quick match, ratings, leaderboards and profiles."""

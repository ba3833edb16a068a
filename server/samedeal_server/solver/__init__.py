"""What a player who saw every card could do: the search, its uses, and its worker process."""

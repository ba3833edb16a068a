"""What a player who saw every card could do. No Redis and no sockets."""

"""For an operator: moderation, backups, status, metrics and health."""

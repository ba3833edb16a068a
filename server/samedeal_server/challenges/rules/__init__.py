"""What a challenge is, and what follows from its attempts."""

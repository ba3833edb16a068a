"""What `samedeal admin` does."""

"""The ladder's requests and pushes."""

"""A tournament's requests, downloads and pushes."""

"""A race's requests, downloads and pushes."""

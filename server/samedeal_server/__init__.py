"""The Same Deal server."""

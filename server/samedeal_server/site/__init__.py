"""The web client's files and pages, and the protocol's schemas."""

"""The web client's files and pages, previews of its links, and the protocol's schemas."""

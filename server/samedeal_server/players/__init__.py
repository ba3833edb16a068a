"""Accounts, and who is connected."""

"""Deals that stay open for a while, with one attempt each: the daily deal."""

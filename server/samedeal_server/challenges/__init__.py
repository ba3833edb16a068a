"""Deals that stay open, with one attempt each: links, the daily deal, and their ghosts."""

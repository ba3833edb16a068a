"""What the site's answers tell a browser: what they may load, and how long they may be kept."""

from samedeal_server.net.http import ASK_FIRST

LOAD_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
POLICY = (
    f"{LOAD_NOTHING}; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'"
)
GUARDS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "Cache-Control": ASK_FIRST,
}
FOR_GOOD = {**GUARDS, "Cache-Control": "public, max-age=31536000, immutable"}

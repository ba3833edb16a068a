"""Who is at the other end: their address, and the site whose page they come from."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.config import Config


def address_of(peer: str, headers: Headers, config: Config) -> str:
    """What the limits for one address count by. An IPv6 household has a whole /64.

    `X-Forwarded-For` is read from the right, and only as far as trusted proxies wrote it.
    """
    hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
    address = _parse(peer)
    if address is None:
        return peer
    while hops and _is_trusted(address, config) and (earlier := _parse(hops.pop())):
        address = earlier
    return str(ip_network((address, 64), strict=False) if address.version == 6 else address)


def check_origin(headers: Headers, config: Config) -> None:
    """Refuse a page of another site. Programs send no `Origin`, and are let in."""
    allowed = {site.rstrip("/").lower() for site in (*config.origins, config.public_url) if site}
    hosts = [host.lower() for host in headers.get_all("Host")]
    for origin in map(str.lower, headers.get_all("Origin")):
        if not ({"*", origin} & allowed or _site(origin) in hosts):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                "pages of that site may not connect; see --public-url and SAMEDEAL_ORIGINS",
            )


def _site(origin: str) -> str | None:
    try:
        return urlsplit(origin).netloc or None
    except ValueError:
        return None


def _is_trusted(address: IPv4Address | IPv6Address, config: Config) -> bool:
    return any(address in network for network in config.trusted_proxies)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address

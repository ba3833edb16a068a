"""Plain HTTP, as browsers, proxies and stray programs send it."""

import asyncio
import ssl

import h11
import pytest
from websockets.utils import apply_mask

from samedeal_server.net import http_socket
from tests.support.wire import PATIENCE

GET = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
LAST = b"GET /healthz HTTP/1.1\r\nHost: here\r\nConnection: Close\r\n\r\n"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture
async def node(start_node):
    """No timer closes a socket here, so only the answer to a request can."""
    return await start_node(hello_timeout=600)


async def open_socket(node, **options):
    return await asyncio.open_connection(*node.url.removeprefix("http://").split(":"), **options)


async def exchange(node, sent, method="GET"):
    """Each answer's status, headers and body, up to the node's closing of the socket."""
    reader, writer = await open_socket(node)
    writer.write(sent)
    rest, answers = await asyncio.wait_for(reader.read(), PATIENCE), []
    writer.close()
    while rest:
        client = h11.Connection(h11.CLIENT)
        client.send(h11.Request(method=method, target="/", headers=[("Host", "here")]))
        client.receive_data(rest)
        head, body = client.next_event(), b""
        while isinstance(event := client.next_event(), h11.Data):
            body += event.data
        assert isinstance(event, h11.EndOfMessage)
        answers.append((head.status_code, dict(head.headers), body))
        rest = client.trailing_data[0]
    return answers


async def statuses(node, sent):
    return [status for status, _, _ in await exchange(node, sent)]


@pytest.mark.parametrize(("method", "status"), [(b"POST", 405), (b"GET", 200)])
@pytest.mark.parametrize(
    "body",
    [
        b"Content-Length: 3\r\n\r\na=1",
        b"Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n",
        b"Content-Length: %d\r\n\r\n%b" % (len(GET), GET),
        b"Content-Length: 500000\r\n\r\n" + b"x" * 500_000,
    ],
    ids=["sized", "chunked", "like a request", "large"],
)
async def test_a_request_with_a_body_is_answered_and_so_is_the_next(node, method, status, body):
    sent = method + b" /healthz HTTP/1.1\r\nHost: here\r\n" + body
    assert await statuses(node, sent + LAST) == [status, 200]


async def test_a_body_without_end_is_answered_and_not_read(node):
    head = b"POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 99999999999\r\n\r\n"
    assert await statuses(node, head + b"x" * (http_socket.LONGEST_BODY + 1)) == [405]


async def test_a_client_that_waits_to_send_its_body_is_told_not_to(node):
    sent = b"PUT / HTTP/1.1\r\nHost: here\r\nContent-Length: 3\r\nExpect: 100-continue\r\n\r\n"
    assert await statuses(node, sent) == [405]


async def test_requests_sent_together_are_answered_in_order_however_large(node):
    paths = [b"/schema.json", b"/nothing", b"/healthz"] * 40
    sent = b"".join(GET.replace(b"/healthz", path) for path in paths)
    assert await statuses(node, sent + LAST) == [200, 404, 200] * 40 + [200]


@pytest.mark.parametrize("sent", [LAST, b"GET /healthz HTTP/1.0\r\n\r\n"], ids=["asked", "1.0"])
async def test_a_last_request_is_answered_with_a_date_and_the_socket_closed(node, sent):
    ((status, headers, body),) = await exchange(node, sent + GET)
    assert (status, headers[b"connection"], body) == (200, b"close", b"ok\n")
    assert headers[b"date"].endswith(b" GMT")


async def test_head_has_the_length_and_not_the_body(node):
    answers = await exchange(node, (GET + LAST).replace(b"GET", b"HEAD"), "HEAD")
    assert [(s, h[b"content-length"], body) for s, h, body in answers] == [(200, b"3", b"")] * 2


async def test_a_whole_address_and_an_offer_of_http2_are_plain_requests(node):
    offer = GET.replace(b"\r\n\r\n", b"\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n")
    whole = LAST.replace(b"/healthz", b"http://here/healthz")
    assert await statuses(node, offer + whole) == [200, 200]


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"hello there\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: here\r\nX: \x01\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: here\r\nContent-Length: three\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: here\r\nX: " + b"x" * 2 * http_socket.LONGEST_HEAD, 431),
    ],
    ids=["no request", "control character", "length", "endless head"],
)
async def test_a_malformed_request_is_told_so(node, sent, status):
    assert await statuses(node, GET + sent) == [200, status]


@pytest.mark.parametrize(
    ("sent", "cause"), [(b"GET / HTTP/1.1\r\n\r\n", b"Host"), (b"\x16\x03\x01", b"no TLS")]
)
async def test_the_refusal_names_its_cause(node, sent, cause):
    ((_, _, body),) = await exchange(node, sent)
    assert cause in body


async def test_a_tls_handshake_fails_without_waiting_for_a_timer(node):
    with pytest.raises(ssl.SSLError):
        await open_socket(node, ssl=ssl.create_default_context())


async def test_the_sockets_path_tells_a_plain_request_to_upgrade(node):
    (status, headers, _), _ = await exchange(node, GET.replace(b"/healthz", b"/ws") + LAST)
    assert (status, headers[b"upgrade"]) == (426, b"websocket")


async def test_an_upgrade_may_follow_a_request_and_bring_its_first_frame(node):
    hello, mask = b'{"type":"hello"}', b"mask"
    reader, writer = await open_socket(node)
    writer.write(GET + UPGRADE + bytes([0x81, 0x80 + len(hello)]) + mask + apply_mask(hello, mask))
    heard = await asyncio.wait_for(reader.readuntil(b'"welcome"'), PATIENCE)
    assert heard.index(b"HTTP/1.1 200") < heard.index(b"HTTP/1.1 101")
    writer.close()

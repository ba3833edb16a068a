"""One signed POST. Only a node that has a webhook imports this, and the libraries with it."""

import asyncio
import logging
import os
import socket
import ssl
from contextlib import aclosing
from datetime import UTC, datetime
from http.client import responses

import anyio
import httpx
from standardwebhooks import Webhook

from samedeal_server.store.errors import CannotStart
from samedeal_server.webhook_settings import WebhookSettings
from samedeal_server.webhooks.rules.retries import Outcome, retry_after

LONGEST_ANSWER = 64 * 1024


class HttpPoster:
    def __init__(self) -> None:
        # It would log each address, in a program that shows its lines.
        logging.getLogger("httpx").disabled = True
        try:
            self._client = httpx.AsyncClient(timeout=None)
        except (ImportError, OSError, ValueError, httpx.InvalidURL):
            raise CannotStart(
                "webhooks cannot use the proxy or the certificates that the environment names; "
                "see HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE"
            ) from None

    async def warm(self) -> None:
        """httpx would load its way to asyncio at the first message, while people play."""
        await anyio.sleep(0)

    async def close(self) -> None:
        await self._client.aclose()

    async def post(self, hook: WebhookSettings, id: str, body: bytes, patience: float) -> Outcome:
        """`patience` is for the whole exchange, so an answer that trickles cannot outlast it."""
        outcome = None
        try:
            async with asyncio.timeout(patience):
                sent = self._client.send(_request(hook, id, body), stream=True)
                async with aclosing(await sent) as answer:
                    outcome = _outcome_of(answer)
                    # Once it has been read, the connection serves the next message.
                    async for _ in answer.aiter_raw():
                        if answer.num_bytes_downloaded > LONGEST_ANSWER:
                            break
        except TimeoutError:
            return outcome or Outcome(f"no answer in {patience:g} s")
        except Exception as error:
            # Of any kind, since a traceback could quote the address.
            return outcome or Outcome(_cause_of(error))
        finally:
            self._client.cookies.clear()
        return outcome


def _request(hook: WebhookSettings, id: str, body: bytes) -> httpx.Request:
    url, now = httpx.URL(str(hook.url)), datetime.now(UTC)
    if hook.body_format == "discord":
        # Otherwise Discord answers before it has saved the message, and hides a failure to.
        url = url.copy_set_param("wait", "true")
    headers = {"content-type": "application/json", "user-agent": "SameDeal", "webhook-id": id}
    if hook.secret:
        signatures = (Webhook(secret).sign(id, now, body.decode()) for secret in hook.secret)
        headers["webhook-timestamp"] = str(int(now.timestamp()))
        headers["webhook-signature"] = " ".join(signatures)
    return httpx.Request("POST", url, headers=headers, content=body)


def _outcome_of(answer: httpx.Response) -> Outcome:
    status, unix = answer.status_code, round(datetime.now(UTC).timestamp() * 1000)
    words = f"{status} {responses.get(status, '')}".strip()
    if 300 <= status < 400:
        words += "; a redirect is not followed"
    return Outcome(words, status, retry_after(answer.headers.get("retry-after", ""), unix))


def _cause_of(error: BaseException) -> str:
    causes: list[BaseException] = [error]
    while (deeper := causes[-1].__cause__ or causes[-1].__context__) and deeper not in causes:
        causes.append(deeper)
    for cause in reversed(causes):
        match cause:
            case ssl.SSLCertVerificationError():
                return "its certificate is not trusted"
            case ssl.SSLWantReadError():
                continue
            case ssl.SSLError():
                return "TLS failed"
            case socket.gaierror():
                return "its host was not found"
            case OSError(errno=int(number)):
                return os.strerror(number).lower()
    if isinstance(error, httpx.ConnectError):
        return "cannot connect"
    return f"no proper answer ({type(error).__name__})"

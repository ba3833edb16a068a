"""Receives webhooks, and prints who won: `SECRET=whsec_… python receiver.py PORT`."""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

LONGEST = 100_000

webhook = Webhook(os.environ["SECRET"])
seen = set()


class Receiver(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self):
        try:
            length = int(self.headers.get("Content-Length", 0))
            # The signature is of these very bytes, so verify before parsing.
            body = self.rfile.read(min(max(length, 0), LONGEST))
            event = webhook.verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            return self.send_error(401)
        # A message can come twice, and has the same id both times.
        if (id := self.headers["webhook-id"]) not in seen:
            handle(event["type"], event["data"])
            seen.add(id)
        self.send_response(204)
        return self.end_headers()

    def log_message(self, *_):
        """The usual line would show the address."""


def handle(type, data):
    if type == "race.ended":
        print(f"{data['players'][0]['name']} came first in {data['race']}", flush=True)
    elif type == "tournament.ended" and "champions" in data:
        print(f"{data['champions'][0]['name']} won {data['name']}", flush=True)
    else:
        print(type, flush=True)


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver)
print(f"Listening at http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()

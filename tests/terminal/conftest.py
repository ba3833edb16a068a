from contextlib import asynccontextmanager

import pytest

from samedeal_cli.tui.app import SameDeal
from tests.support.sdk import sdk  # noqa: F401
from tests.terminal.seat import Seat


@pytest.fixture(autouse=True)
def config_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SAMEDEAL_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.delenv("SAMEDEAL_SERVER", raising=False)
    return tmp_path / "config"


@pytest.fixture
def terminal(node, sdk):  # noqa: F811
    """`async with terminal() as seat` is the client in 80 by 24, driven by Textual's pilot."""

    @asynccontextmanager
    async def open(mode="aces-up", link=None, watching=False, client=None, **options):
        client = client or await sdk(node, name="Ana", whole_field=False)
        options = {"deal": "any", "countdown": 0, **options}
        options = {name: value for name, value in options.items() if name != "deal" or value}
        app = SameDeal(client, node.url, mode, options, link=link, watching=watching)
        async with app.run_test(size=(80, 24)) as pilot:
            yield Seat(app, pilot)
            # As a real exit does. The pilot would close the screens under them.
            app.workers.cancel_all()

    return open

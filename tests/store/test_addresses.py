"""Every kind of Redis URL, against a real server."""

import tempfile
from urllib.parse import quote

import pytest

from samedeal_server.store.errors import CannotStart
from samedeal_server.store.format import open_store
from tests.support.processes import free_port
from tests.support.wire import race_between

PASSWORD = "s3cret/?#@ word"
QUOTED = quote(PASSWORD, safe="")


@pytest.fixture
def race_across(start_node, connect):
    async def race(url):
        ana = await connect(await start_node(redis=url))
        bo = await connect(await start_node(redis=url))
        code = await race_between(ana, bo)
        await ana.play(code, "d")
        await bo.scored(code, ana, seq=1)

    return race


async def refusal_of(url):
    with pytest.raises(CannotStart) as refusal:
        await open_store(url)
    assert "s3cret" not in str(refusal.value)
    return str(refusal.value)


async def test_a_password_and_a_database(spawn_redis, race_across):
    redis = spawn_redis("--requirepass", PASSWORD)
    await race_across(f"redis://:{QUOTED}@127.0.0.1:{redis.port}/3")
    assert "invalid" in await refusal_of(f"redis://:s3cret@127.0.0.1:{redis.port}")
    assert "uthenticat" in await refusal_of(redis.url)


async def test_a_user_who_has_only_the_documented_rights(spawn_redis, race_across):
    redis = spawn_redis()
    assert redis.say("ACL SETUSER cards on >pw ~sd:* &sd:* +@all -@dangerous +info") == "+OK\r\n"
    await race_across(f"redis://cards:pw@127.0.0.1:{redis.port}")


async def test_a_unix_socket(spawn_redis, race_across):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        spawn_redis("--unixsocket", f"{folder}/redis.sock", "--requirepass", PASSWORD)
        await race_across(f"unix://:{QUOTED}@{folder}/redis.sock?db=1")


@pytest.mark.parametrize("password", ["a+b/c==", "a#b", "[a]@b", "sécret mot", "50%"])
async def test_a_password_is_taken_as_it_is_written(spawn_redis, password):
    redis = spawn_redis("--requirepass", password)
    login = password.replace("/", "%2F")
    for url in f"{redis.url}?password={password}", f" REDIS://:{login}@127.0.0.1:{redis.port}\r":
        await (await open_store(url)).close()


async def test_tls_checks_the_certificate(spawn_redis, race_across, certificate):
    port, (cert, key) = free_port(), certificate
    tls = "--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"
    spawn_redis("--tls-port", str(port), *tls)
    await race_across(f"rediss://127.0.0.1:{port}?ssl_ca_certs={quote(cert)}")
    assert "certificate verify failed" in await refusal_of(f"rediss://127.0.0.1:{port}")


@pytest.mark.parametrize(
    "url",
    [
        "redis://:s3cret?x@127.0.0.1:{port}",
        "redis://:s3cret/x@127.0.0.1:{port}",
        "redis://:s3cret#x@127.0.0.1:{port}",
        "redis://127.0.0.1:{port}?password=s3cret",
        "redis+sentinel://:s3cret@127.0.0.1:{port}",
        "redis+sentinel://:s3cret/x@127.0.0.1:{port}/main",
        "redis+sentinel://:s3cret@127.0.0.1:{port}/main?sentinel_password=s3cret",
        "redis://127.0.0.1:{port}?password=other&s3cret",
        "redis://127.0.0.1:{port}?password=other&s3cret=",
        "redis://:other@127.0.0.1:{port}/one",
        ":s3cret@127.0.0.1:{port}",
    ],
)
async def test_a_url_that_fails_is_quoted_without_its_password(url, spawn_redis):
    await refusal_of(url.format(port=spawn_redis("--requirepass", "other").port))


async def test_a_replica_is_refused(spawn_redis):
    replica = spawn_redis("--replicaof", "127.0.0.1", str(spawn_redis().port))
    assert "name its primary" in await refusal_of(replica.url)

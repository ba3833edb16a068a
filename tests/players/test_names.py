"""Refused words, and names that only look alike."""

import pytest
from pydantic import ValidationError

from samedeal_protocol.lookalikes import skeleton
from samedeal_server.config import Config
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.refused_words import RefusedWords
from tests.support.ladder import put
from tests.support.tournaments import organise
from tests.support.wire import Wire

WORDS = RefusedWords(
    "rat, ass  # rude\nscum*\n*toad*\n!Toadflax\nbad egg\nкрыса\n1488\ncorn\n*笨蛋*"
)
CYRILLIC_ANA = "\u0410n\u0430"


@pytest.mark.parametrize(
    "name",
    [
        *("rat", "Big RAT", "BigRat", "RATKing", "rat99", "big_rat", "rat!", "rAt", "🐀rat"),
        *("r a t", "R.A.T.", "ra t", "rät", "ra\u200dt", "r4t", "r@t", "a$$", "raaaat", "asss"),
        *("r\u0430\u0442", "ｒａｔ", "𝐫𝐚𝐭", "ⓡⓐⓣ", "r̶a̶t̶", "cørn", "КРЫСА", "кpыca"),
        *("Scumbag", "bigtoady", "Toadflax toad", "Bad Egg", "badegg", "x 1488", "大笨蛋啊"),
    ],
)
def test_a_disguise_is_seen_through(name):
    assert WORDS.refuses(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Pirate", "Ratty", "Cassandra", "As", "Raat", "Vera Todd", "Viscum", "Otto Adler"),
        *("toadflax", "Player 455", "314880", "Com", "Bad Eggplant", "rude", "Крысанов"),
    ],
)
def test_an_innocent_name_is_let_be(name):
    assert not WORDS.refuses(name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_list_is_read_as_an_editor_or_a_spreadsheet_saves_it(tmp_path, encoding):
    (file := tmp_path / "words").write_text('rät\r\n\r\n "toad*" ;;\r\n*\r\n!', encoding)
    words = Config(refused_words=file).word_list
    assert [words.refuses(name) for name in ("rat", "toady", "Ana")] == [True, True, False]


def test_a_missing_list_stops_the_node(tmp_path):
    with pytest.raises(ValidationError, match="cannot read"):
        Config(refused_words=tmp_path / "typo")


def test_a_list_in_another_encoding_is_refused_and_not_guessed_at(tmp_path):
    (file := tmp_path / "words").write_text("toad\nrät", "cp1252")
    with pytest.raises(ValidationError, match="line 2 is not UTF-8"):
        Config(refused_words=file)


async def test_new_names_are_refused_and_an_old_one_gets_in(node, start_node, connect, tmp_path):
    old = await connect(node, name="Rat")
    (tmp_path / "words").write_text("rat")
    strict = await start_node(refused_words=tmp_path / "words")
    back = await connect(strict, token=old.token, name="Rat")
    assert back.welcome["player"]["name"] == "Rat"
    await back.refused("not_allowed", "rename", name="Big Rat")
    cup = {"format": "swiss", "mode": "aces-up"}
    await back.refused("not_allowed", "create_tournament", name="R.A.T. Cup", **cup)
    await back.ok("create_tournament", name="Pirate Cup", **cup)
    new = await Wire.open(strict.url)
    await new.refused("not_allowed", "hello", name="r4t")
    await new.refused("not_allowed", "hello", name="r4t", token=old.token)
    await new.hello(name="Ana")
    await new.close()


def test_what_looks_alike():
    alike = [("Ana", CYRILLIC_ANA), ("Ana", "A\u200dna\ufe0f"), ("Bill", "BiI1"), ("Tom", "Torn")]
    alike += [("Ana B", "Ana \u200d B"), ("Bo", "Ｂｏ"), ("Zoë", "Zo\u0451")]
    assert [pair for pair in alike if skeleton(pair[0]) != skeleton(pair[1])] == []
    assert len(set(map(skeleton, ["Ana", "ana", "Anna", "Aña", "安娜", "آنا"]))) == 6


async def test_lookalikes_are_marked_in_standings_and_on_leaderboards(node, connect, ana, bo):
    players = [ana, await connect(node, name=CYRILLIC_ANA), bo]
    await put(node, LeaderboardId("wins", "aces-up"), {p.id: 9 - n for n, p in enumerate(players)})
    page = await bo.ok("leaderboard", board="wins", mode="aces-up")
    code = (await organise(bo, players, start=False))["tournament"]
    cup = await bo.ok("watch_tournament", tournament=code)
    for rows in page["rows"], cup["standings"]:
        assert [row.get("namesake") for row in rows] == [True, True, None]

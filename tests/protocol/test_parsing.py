"""Whatever is typed or sent comes out as a value or as a clean refusal."""

import json
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.cards import CARDS, parse_deck
from samedeal_protocol.codes import is_code, new_code, read_code
from samedeal_protocol.errors import IllegalMove, Refusal
from samedeal_protocol.games import MODES, Game
from samedeal_protocol.names import clean_text
from samedeal_protocol.requests import id_of, parse_request
from samedeal_protocol.schema import definitions, messages
from samedeal_protocol.shuffle import commitment_of, deck_of
from tests.support.positions import modes

DECK = " ".join(CARDS)
DEFINITIONS = definitions()
FIELDS = {
    type: sorted(set(DEFINITIONS[name]["properties"]) - {"type"})
    for type, name in messages(DEFINITIONS, "Request").items()
}
plausible = st.sampled_from(["aces-up", "swiss", "best", "ABC-234", "safe", DECK, 1, 2, 30, 10**30])
values = st.recursive(
    plausible | st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
requests = st.sampled_from(sorted(FIELDS)).flatmap(
    lambda type: st.fixed_dictionaries(
        {"type": st.just(type)}, optional=dict.fromkeys(FIELDS[type], values)
    )
)


def refusal(**fields):
    with pytest.raises(Refusal) as refused:
        parse_request(json.dumps(fields))
    assert refused.value.code == "bad_message"
    return refused.value.message


def test_the_shuffle_and_the_commitment_never_change():
    """The values are from sha256sum and sort."""
    assert " ".join(deck_of("friday é")[:6]) == "5S 5D 7C 8H 2C 8S"
    assert commitment_of("friday é") == (
        "d0dff6c8457128a522f353d90778ac68bd44d98185d7faf42ee7e65fc8eefa46"
    )


@pytest.mark.parametrize(
    "typed",
    [
        DECK.lower(),
        DECK.replace("T", "10").replace(" ", ", "),
        DECK.translate(str.maketrans("SHDC", "♠♥♦♣")),
        DECK.replace("H", "♥\ufe0f").replace("D", "♢"),
        "\ufeff" + DECK.replace(" ", "\r\n") + "\r\n",
        DECK.replace(" ", "\u00a0;\t"),
        json.dumps(CARDS),
    ],
)
def test_a_deck_is_read_as_people_type_it(typed):
    assert parse_deck(typed) == CARDS


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (DECK.replace("AS", "KC"), "the deck repeats KC and is missing AS"),
        (DECK.replace(" 7H", ""), "the deck has 51 cards, not 52: it is missing 7H"),
        (DECK + " 2S", "the deck has 53 cards, not 52: it repeats 2S"),
        (DECK.replace("AS", "1S"), "'1S' is not a card"),
        ("", "is missing AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S and 44 more"),
    ],
)
def test_a_faulty_deck_is_refused_by_card(typed, words):
    assert words in refusal(type="create", mode="aces-up", deck=typed)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana \t\n Lee ", "Ana Lee"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eevil\u202c\u2066", "evil"),
        ("a\x00b\x1b[31m", "ab[31m"),
        ("👩\u200d👩\u200d👧 李 مریم\u200cها", "👩\u200d👩\u200d👧 李 مریم\u200cها"),
        ("<b>=1+1</b>", "<b>=1+1</b>"),
    ],
)
def test_a_name_is_tidied_and_otherwise_kept(typed, kept):
    assert parse_request(json.dumps({"type": "hello", "name": typed})).name == kept


@pytest.mark.parametrize("typed", ["", "  ", "\u200b\u200d", "\u3164", "\u0301"])
def test_a_name_must_be_visible(typed):
    assert refusal(type="rename", name=typed) == "name: needs at least one visible character"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"seats": 0}, "seats: should be greater than or equal to 1"),
        ({"seats": "2"}, "seats: should be a valid integer"),
        ({"seats": True}, "seats: should be a valid integer"),
        ({"time_limit": 3601}, "time_limit: should be less than or equal to 3600"),
        ({"countdown": float("nan")}, "countdown: should be a finite number"),
        ({"score": 48}, "score: is not a known field"),
        ({"seed": "a", "deck": DECK}, "give a seed or a deck, not both"),
        ({"type": "dance"}, "type: dance is not a known type"),
        ({"id": []}, "id: should be"),
    ],
)
def test_a_faulty_request_is_refused_by_field(fields, words):
    assert refusal(**{"type": "create", "mode": "aces-up", **fields}).startswith(words)


def test_half_an_emoji_is_refused_by_field_and_keeps_its_id():
    frame = json.dumps({"type": "hello", "id": 7, "name": "Ana \ud83d"})
    with pytest.raises(Refusal, match="name: holds half of a character"):
        parse_request(frame)
    assert id_of(frame) == 7


def test_a_long_id_is_told_what_an_id_can_be():
    with pytest.raises(Refusal, match="id: should be a number, or a text of at most 64"):
        parse_request(json.dumps({"type": "ping", "id": "x" * 65}))


def test_a_code_is_read_in_any_case_with_spaces_and_dashes():
    code = new_code()
    assert is_code(code)
    assert read_code(f" {code[:2]}-{code[2:4]}\u2013 {code[4:]}\u00a0".lower()) == code


@settings(max_examples=600)
@given(requests.map(json.dumps) | values.map(json.dumps) | st.text() | st.binary())
def test_any_frame_is_a_request_or_a_clean_refusal(frame):
    frame = frame if isinstance(frame, bytes) else frame.encode()
    try:
        assert parse_request(frame).id == id_of(frame)
    except Refusal as refused:
        assert refused.code == "bad_message"
        assert 0 < len(refused.message.encode()) < 2000
        json.dumps(id_of(frame), allow_nan=False)


@settings(max_examples=300)
@given(modes, st.text() | st.text("txwfdrSH>:01789", max_size=8))
def test_any_text_is_a_legal_move_or_a_clean_refusal(mode, move):
    game = Game(MODES[mode].deal(deck_of("fuzz")), "free")
    try:
        game.play(move)
    except IllegalMove:
        assert move not in game.legal
    else:
        assert move in game.legal


@settings(max_examples=300)
@given(st.integers(0, len(DECK)), st.integers(0, 4), st.text(max_size=4))
def test_any_damaged_deck_is_whole_or_a_clean_refusal(at, cut, typo):
    with suppress(ValueError):
        assert sorted(parse_deck(DECK[:at] + typo + DECK[at + cut :])) == sorted(CARDS)


@settings(max_examples=300)
@given(st.text(st.characters(), max_size=12))
def test_any_name_that_is_kept_is_one_clean_line(typed):
    with suppress(ValueError):
        name = clean_text(typed, 32)
        assert clean_text(name, 32) == name == name.strip()
        assert len(name.splitlines()) == 1
        assert not {unicodedata.bidirectional(c) for c in name} & {"RLO", "LRO", "RLI", "RLE"}

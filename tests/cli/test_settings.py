"""Settings as operators type them."""

import re
from pathlib import Path
from types import SimpleNamespace
from typing import get_args, get_type_hints

import pytest
import typer

from samedeal_cli.main import SUBCOMMANDS, app
from samedeal_cli.serve import read_config
from samedeal_server.config import Config, misspelt


@pytest.mark.parametrize(
    ("variable", "nearest"),
    [
        ("SAMEDEAL_MAX_CONECTIONS", "MAX_CONNECTIONS"),
        ("SAMEDEAL_REDIS_URL", "REDIS"),
        ("samedeal_origin", "ORIGINS"),
        ("SAMEDEAL_DATADIR", "DATA_DIR"),
        ("SAMEDEAL_PROT", "PORT"),
        ("SAMEDEAL_WEBHOOKS__CLUB__EVENT", "WEBHOOKS__CLUB__EVENTS"),
        ("SAMEDEAL_WEBHOOK_URL", "WEBHOOKS__<NAME>__URL"),
        ("SAMEDEAL_WEBHOOKS__CLUB__ULR", "WEBHOOKS__CLUB__URL"),
        ("SAME_DEAL_PORT", "PORT"),
        ("SAMEDEL_PUBLIC_URL", "PUBLIC_URL"),
    ],
)
def test_a_misspelt_setting_is_told_the_nearest(variable, nearest):
    assert misspelt([variable]) == [
        f"{variable} is not a setting, and is ignored; did you mean SAMEDEAL_{nearest}?"
    ]


def test_settings_and_other_programs_variables_pass_in_silence():
    ours = [f"SAMEDEAL_{name.upper()}" for name in Config.model_fields]
    ours.append("SAMEDEAL_WEBHOOKS__CLUB__URL")
    assert not misspelt([*ours, "samedeal_port", "SAMEDEAL_SERVER", "PORT", "SERVICE_HOST"])


def test_a_misspelt_setting_warns_without_its_value_and_stops_nothing(monkeypatch, capsys):
    monkeypatch.setenv("SAMEDEAL_REDDIS", "redis://:secret@store")
    assert read_config().redis is None
    warning = capsys.readouterr().err
    assert "SAMEDEAL_REDDIS is not a setting" in warning
    assert "secret" not in warning


@pytest.mark.parametrize(
    ("name", "typed", "number"),
    [
        *(("max_connections", f"20{mark}000", 20000) for mark in ",_ '\u202f"),
        ("outgoing_buffer", "1.048.576", 1048576),
        ("record_days", "1,5", 1.5),
        ("record_days", "0.125", 0.125),
        ("record_days", "1,000.5", 1000.5),
        ("record_days", "1.000,5", 1000.5),
    ],
)
def test_a_number_is_read_with_its_separators(monkeypatch, name, typed, number):
    monkeypatch.setenv(f"SAMEDEAL_{name.upper()}", typed)
    assert getattr(read_config(), name) == number


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("max_connections", "20.000", "write 20000 or 20"),
        ("record_days", "3.650", "write 3650 or 3.65"),
        ("tournament_days", "3.650", "write 3650 or 3.65"),
        ("outgoing_buffer", "65.536", "write 65536\n"),
        ("lobby_minutes", "inf", "should be less than"),
        ("record_days", "1,125", "write 1125 or 1.1250"),
        ("max_connections", "20,00", "should be a valid integer"),
    ],
)
def test_a_number_that_could_be_two_is_refused(monkeypatch, capsys, name, typed, words):
    monkeypatch.setenv(f"SAMEDEAL_{name.upper()}", typed)
    with pytest.raises(typer.Exit):
        read_config()
    assert f"{name}: " in (said := capsys.readouterr().err)
    assert said.count("\n") == 1
    assert words in said


def test_no_setting_reads_two_thousand_as_two():
    described = Config.model_json_schema(mode="serialization")["properties"]
    numbers = [
        name for name, field in described.items() if re.search("'(integer|number)'", str(field))
    ]
    assert "tournament_days" in numbers
    for name in numbers:
        with pytest.raises(ValueError, match="could be two numbers"):
            Config(**{name: "2.000"})


def test_no_flag_reads_two_thousand_as_two(capsys):
    def options(command):
        for inner in getattr(command, "commands", {}).values():
            yield from options(inner)
        if command.callback:
            yield from map(get_args, get_type_hints(command.callback, include_extras=True).values())

    group = typer.main.get_command(app)
    commands = [group.resolve_command(typer.Context(group), [name])[1] for name in SUBCOMMANDS]
    found = [hint for command in commands for hint in options(command) if hint]
    numbers = [hint[1] for hint in found if hint[0] in (int, float, int | None, float | None)]
    assert len(numbers) > 10
    for option in numbers:
        assert option.callback, option.help
        with pytest.raises(typer.Exit):
            option.callback(SimpleNamespace(opts=["--flag"]), "2.000")
        assert "--flag: 2.000 could be two numbers" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("lan", "true\r", True),
        ("host", "::1 ", "::1"),
        ("port", "\r", 8000),
        ("redis", " ", None),
        ("origins", "\r", []),
        ("backup_dir", "~/backups\r", Path.home() / "backups"),
        (
            "origins",
            "https://a.example:443/, http://b:443\r",
            ["https://a.example", "http://b:443"],
        ),
    ],
)
def test_a_setting_is_read_as_a_file_of_them_gives_it(monkeypatch, name, typed, meant):
    monkeypatch.setenv(f"SAMEDEAL_{name.upper()}", typed)
    assert getattr(read_config(), name) == meant

"""The shape of the browser's code."""

import re
from graphlib import TopologicalSorter

from samedeal_web import SITE

MODULES = {path: path.read_text("utf-8") for path in SITE.resolve().rglob("*.js")}


def test_no_module_imports_itself_by_any_way():
    """Static imports, those on first use, and those of types in comments."""
    imports = {
        path: {(path.parent / name).resolve() for name in re.findall(r'"(\.[./\w-]+\.js)"', text)}
        for path, text in MODULES.items()
    }
    assert set(TopologicalSorter(imports).static_order()) == set(MODULES)


def test_only_the_games_folder_names_a_mode():
    naming = {
        path.name
        for path, text in MODULES.items()
        if path.parent.name != "games" and re.search(r"[\"`](vegas|aces-up)", text)
    }
    # The default game, and a new tournament's default mode.
    assert naming <= {"preferences.js", "create.js"}

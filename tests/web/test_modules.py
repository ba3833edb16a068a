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


def test_no_module_awaits_at_its_top_level():
    """Safari breaks when such a module is imported twice at once, as by a double click."""
    for path, text in MODULES.items():
        code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*", "", text, flags=re.DOTALL)
        # The formatter starts each statement of the module, and nothing else, at the margin.
        for statement in re.split(r"\n(?=[^\s)\]}])", code):
            before, awaits, _ = statement.partition("await ")
            assert not awaits or re.search(r"\basync\b", before), f"{path.name}: {statement}"


def test_any_browser_can_read_the_script_that_turns_old_ones_away():
    code = re.sub(r"/\*.*?\*/", "", (SITE / "outdated.js").read_text("utf-8"), flags=re.DOTALL)
    assert not re.search(r"=>|`|\?[.?]|\.\.\.|,\s*\)|\b(const|let|class|import|export)\b", code)


def test_only_the_games_folder_names_a_mode():
    naming = {
        path.name
        for path, text in MODULES.items()
        if path.parent.name != "games" and re.search(r"[\"`](vegas|aces-up)", text)
    }
    # The default game, and a new tournament's default mode.
    assert naming <= {"preferences.js", "create.js"}

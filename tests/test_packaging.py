"""What setup.py builds."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_build_leaves_out_what_an_earlier_version_left_in_the_checkout(tmp_path):
    shutil.copy(ROOT / "setup.py", tmp_path)
    (tmp_path / "setup.cfg").write_text("[options]\npackages = cards\n")
    for file in "cards/__init__.py", "build/lib/cards/moved.py":
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).touch()
    subprocess.run([sys.executable, "setup.py", "--quiet", "build"], cwd=tmp_path, check=True)
    assert [file.name for file in tmp_path.glob("build/lib*/cards/*")] == ["__init__.py"]

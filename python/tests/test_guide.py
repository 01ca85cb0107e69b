"""The Python recipes of the manual. A comment after a `print` is what it prints."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


RECIPES = blocks("bulk.md", "python")
assert RECIPES, "with none, pytest would only skip the test"


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_prints_what_it_shows(recipe, tmp_path):
    shutil.copytree(ROOT / "datasets" / "maps", tmp_path / "datasets" / "maps")
    # The manual's own test holds this output to the command.
    records = blocks("bulk.md", "console")[-1].split("\n", 1)[1]
    (tmp_path / "answers.csv").write_text(records.rstrip() + "\n")
    (tmp_path / "recipe.py").write_text(recipe)
    done = subprocess.run(
        [sys.executable, "recipe.py"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines() == re.findall(r"print\(.*  # (.*)", recipe) != []

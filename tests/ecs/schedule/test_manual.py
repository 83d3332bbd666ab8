import re
import runpy
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["time.md", "systems.md"])
def test_the_examples_of_a_page_run_in_order(page, tmp_path):
    text = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    script = tmp_path / "examples.py"
    script.write_text("\n".join(blocks), encoding="utf-8")
    assert runpy.run_path(str(script))["app"].scenes

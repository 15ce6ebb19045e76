"""The manual's examples run. Those that need a cluster are marked `py`, not `python`."""

import doctest
import re
from pathlib import Path

import furor

MANUAL = Path(__file__).parents[3] / "docs/python.md"


def test_the_examples_run(capsys):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    exec("\n".join(examples), {})
    assert "rising water" in capsys.readouterr().out
    assert doctest.testmod(furor) == (0, 4)

"""Options are set against the scene as it is, and a folder of results has one owner."""

from pathlib import Path
from typing import Any

import furor
import pytest

GATE: dict[str, Any] = {
    "floor": {"walkable": {"rect": [0, 0, 12, 3]}},
    "door": [{"name": "gate", "area": {"rect": [8, 0, 8.2, 3]}, "flow": 0.5}],
    "exit": [{"area": {"rect": [11, 0, 12, 3]}}],
    "crowd": [{"name": "fans", "count": 12, "area": {"rect": [0, 0, 7, 3]}}],
    "option": [{"name": "2", "set": {"door.gate.flow": 2}}],
}


def test_options_give_a_row_for_each_run_and_the_answer(tmp_path: Path) -> None:
    scene = furor.Scene.from_dict(GATE)
    table = furor.options(scene, seeds=3, out=tmp_path)
    assert list(table["option"]) == ["baseline"] * 3 + ["2"] * 3
    waits = table.groupby("option")["wait_seconds"].mean()
    assert waits["2"] < waits["baseline"] / 2
    assert table.attrs["findings"]["best"] == scene.options == ["2"]
    assert table.attrs["findings"]["answer"] in (tmp_path / "report.html").read_text("utf-8")
    alone = furor.Simulation(furor.Scene(scene, option="2", seed=2))
    assert alone.finish()["digest"] == table["digest"][4]
    with pytest.raises(furor.InputError, match="results of `furor options`"):
        furor.Simulation(scene).finish(out=tmp_path)


def test_a_scene_without_options_is_refused() -> None:
    with pytest.raises(furor.InputError, match="no option"):
        furor.options("titanic")


def test_a_message_holds_no_escape_code() -> None:
    with pytest.raises(furor.InputError) as refusal:
        furor.Scene("titanic", option="\x1b[2J")
    assert "\\u001b[2J" in str(refusal.value)

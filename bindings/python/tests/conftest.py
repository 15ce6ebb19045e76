from pathlib import Path

import pytest

FILES = {
    "plans/room.wkt": "POLYGON ((0 0, 16 0, 16 10, 0 10, 0 0), (7 4, 9 4, 9 6, 7 6, 7 4))",
    "plans/open.wkt": "POLYGON ((0 0, 16 0, 16 10, 0 10, 0 0))",
    "seats.csv": "x,y\n2,2\n2.8,2\n",
    "gentle.toml": "pull = 0.2\n",
    "strong.toml": "pull = 5\n",
    "room.toml": """
        duration = 8
        architecture = "gentle.toml"
        floor.file = "plans/room.wkt"
        exit = [{ area = { rect = [15, 0, 16, 10] } }]
        crowd = [
            { name = "staff", positions_file = "seats.csv", goal = "stay" },
            { name = "guests", count = 40, goal = "stay" },
        ]
        event = [
            { kind = "threat", at = 1, until = 3, position = [3, 3], radius = 6 },
            { kind = "set-architecture", at = 4, architecture = "strong.toml" },
        ]
    """,
}


@pytest.fixture
def room(tmp_path: Path) -> Path:
    """A scene that reads every kind of file, in a folder of its own."""
    (tmp_path / "site/plans").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "site" / name).write_text(text)
    return tmp_path / "site/room.toml"

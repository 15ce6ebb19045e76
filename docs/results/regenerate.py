"""Runs the comparisons behind docs/results.md, and rewrites that page's tables and plots.

Each table stands between `<!-- begin NAME -->` and `<!-- end -->`. The prose is left alone.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PAGE = HERE.parent / "results.md"

HYBRIDS = "architectures/hybrids/guest.toml,architectures/hybrids/relay.toml"
MINDS = ["pad", "occ", "four-axis", "tendency", "sentiment"]
OWN_SCENES = ["derby", "reputation", "face-off", "haunted-door"]
HALL = "benches/scare.toml"
PRICE = ["consistency", "distortion", "intensity"]
PROBLEMS = ["outlier_rate", "miss_rate", "jump_rate", "carry_over"]

# Each scene's arguments, and the measures that its table shows.
SCENES = {
    "titanic": ("titanic --seeds 10", [*PRICE, "outlier_rate", "variety"]),
    "leader-selection": ("leader-selection --seeds 10", [*PRICE, "outlier_rate", "miss_rate"]),
    "temporary-member": ("temporary-member --seeds 10", [*PRICE, "jump_rate", "carry_over"]),
    "group-configuration": ("group-configuration --seeds 10", [*PRICE, "target_error"]),
    "festival": ("festival --duration 20 --seeds 5", [*PRICE, *PROBLEMS]),
    "hall": (f"{HALL} --seeds 5", [*PRICE, *PROBLEMS, "evacuation_seconds"]),
}
BY_MIND = f"{HALL} --duration 10 --same-paths --seeds 15 --mind"

# The plots that each block shows, by comparison and name.
PLOTS = {
    "leader-selection": [("leader-selection", "fear")],
    "festival": [("festival", "consistency-distortion"), ("festival", "fear")],
    "hall": [("hall", "consistency-distortion"), ("hall", "fear")],
    "cost": [
        ("pad", "consistency-throughput"),
        ("pad", "consistency-emotion-throughput"),
        ("pad", "emotion-phases"),
    ],
}


def table(header: Iterable[str], rows: Iterable[Iterable[str]], align: str = "--:") -> str:
    names = list(header)
    lines = [names, ["---"] + [align] * (len(names) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def show(estimate: Json | None, decimals: int, factor: float = 1.0) -> str:
    """A mean, and the longer arm of its interval unless that is too short to show."""
    if estimate is None:
        return "–"
    mean = estimate["mean"]
    arm = 0.0 if estimate["low"] is None else max(mean - estimate["low"], estimate["high"] - mean)
    text = f"{round(mean * factor, decimals) + 0.0:.{decimals}f}".replace("-", "−")
    return f"{text} ±{arm * factor:.{decimals}f}" if round(arm * factor, decimals) else text


def against_control(row: Json, measure: str, decimals: int, factor: float = 1.0) -> str:
    text, difference = show(row[measure], decimals, factor), row["difference"][measure]
    return f"**{text}**" if difference and difference["clear"] else text


def measures(findings: Json, names: list[str]) -> str:
    def cells(row: Json) -> list[str]:
        return [
            row["id"],
            *(against_control(row, name, 1 if name.endswith("seconds") else 3) for name in names),
        ]

    return table(
        ["", *(name.replace("_", " ") for name in names)], map(cells, findings["architectures"])
    )


def is_timed(claim: Json) -> bool:
    return "saves time" in claim["claim"]


def claims(found: dict[str, Json]) -> str:
    words = {"holds": "holds", "contradicted": "**fails**", "undecided": "–"}
    verdicts: dict[str, dict[str, str]] = {}
    for scene in reversed(SCENES):
        for claim in found[scene]["claims"]:
            if not is_timed(claim):
                verdicts.setdefault(claim["claim"], {})[scene] = words[claim["verdict"]]
    rows = (
        [claim, *(by_scene.get(scene, "–") for scene in SCENES)]
        for claim, by_scene in verdicts.items()
    )
    return table(["The paper's claim", *SCENES], rows, ":-:")


def scores(found: dict[str, Json]) -> str:
    def measured(scene: str, name: str) -> Json:
        row: Json = next(row for row in found[scene]["architectures"] if row["id"] == name)
        return row

    def cells(row: Json) -> list[str]:
        paper, passing = row["paper"], measured("temporary-member", row["id"])
        return [
            row["id"],
            f"{paper['performance']:.2f}",
            show(row["savings"]["work"], 0, 100),
            f"{paper['quality']:.2f}",
            show(measured("leader-selection", row["id"])["miss_rate"], 2),
            show(passing["jump_rate"], 2),
            show(passing["carry_over"], 2),
            f"{paper['effort']:.2f}",
        ]

    header = [
        "",
        "*performance*",
        "work saved (%)",
        "*quality*",
        "miss rate",
        "jump rate",
        "carry-over",
        "*ease of design*",
    ]
    return table(header, (cells(row) for row in found["festival"]["architectures"] if row["paper"]))


def cost(findings: Json) -> str:
    def cells(row: Json) -> list[str]:
        return [
            row["id"],
            against_control(row, "throughput", 2, 1e-6),
            against_control(row, "emotion_throughput", 1, 1e-6),
            show(row["savings"]["work"], 0, 100),
            show(row["savings"]["time"], 0, 100),
            show(row["step_median_ms"], 2),
            show(row["step_p99_ms"], 2),
        ]

    header = [
        "",
        "throughput (M/s)",
        "emotion layer (M/s)",
        "work saved (%)",
        "time saved (%)",
        "median step (ms)",
    ]
    verdicts = (
        f"*{one['claim']}:* {one['verdict']}. {one['evidence']}"
        for one in findings["claims"]
        if is_timed(one)
    )
    return "\n\n".join(
        [table([*header, "99th percentile (ms)"], map(cells, findings["architectures"])), *verdicts]
    )


def side_by_side(found: dict[str, Json], columns: Iterable[str], names: list[str]) -> str:
    """A column for each comparison, with some measures' means in each cell."""

    def cell(row: Json) -> str:
        return " / ".join(f"{row[name]['mean']:.2f}" if row[name] else "–" for name in names)

    chosen = {column: found[column] for column in columns}
    header = [
        column if column == one["mind"] else f"{column} ({one['mind']})"
        for column, one in chosen.items()
    ]
    rows = zip(*(one["architectures"] for one in chosen.values()), strict=True)
    return table(["", *header], ([row[0]["id"], *map(cell, row)] for row in rows))


def minds_cost(found: dict[str, Json]) -> str:
    def cells(mind: str) -> list[str]:
        rows = found[mind]["architectures"]
        savings = {row["id"]: row["savings"] for row in rows}
        fastest = sorted(rows, key=lambda row: -row["emotion_throughput"]["mean"])
        return [
            mind,
            show(savings["none"]["appraisal_ns"], 0),
            *(show(savings[name]["break_even_ns"], 0) for name in ("3a", "4a")),
            *(show(savings[name]["time"], 0, 100) for name in ("3a", "4a")),
            " ".join(row["id"] for row in fastest),
        ]

    header = [
        "Mind",
        "an appraisal (ns)",
        "3a breaks even (ns)",
        "4a breaks even (ns)",
        "3a saves (%)",
        "4a saves (%)",
    ]
    return table([*header, "emotion layers, fastest first"], map(cells, MINDS))


def method(findings: Json) -> str:
    lines = [f"furor compare -a $ALL {arguments}" for arguments, _ in SCENES.values()]
    lines += [f"furor compare -a $ALL {scene} --seeds 5" for scene in OWN_SCENES]
    commands = "\n".join([f"ALL=all,{HYBRIDS}", *lines, f"furor compare -a $ALL {BY_MIND} MIND"])
    lead = f"It ran these with furor {findings['version']}. Add `--out DIR` for a full report."
    return f"{lead}\n\n```sh\n{commands}\n```"


def blocks(found: dict[str, Json]) -> dict[str, str]:
    pad = found["pad"]
    return {
        **{name: measures(found[name], names) for name, (_, names) in SCENES.items()},
        "claims": claims(found),
        "scores": scores(found),
        "cost": f"Timed on {pad['hardware']}. Threads: {pad['threads']}.\n\n{cost(pad)}",
        "minds-quality": side_by_side(found, MINDS, PRICE[:2]),
        "minds-at-home": side_by_side(found, OWN_SCENES, PRICE),
        "minds-cost": minds_cost(found),
        "method": method(pad),
    }


def copy_plot(runs: Path, comparison: str, plot: str) -> str:
    """Keeps a plot beside this script, and gives the Markdown that shows it."""
    name = f"{comparison}-{plot}.svg"
    shutil.copyfile(runs / comparison / f"{plot}.svg", HERE / name)
    return f"![{comparison}: {plot.replace('-', ' ')}]({HERE.name}/{name})"


def rewrite(runs: Path, found: dict[str, Json]) -> None:
    page = PAGE.read_text(encoding="utf-8")
    for name, block in blocks(found).items():
        plots = "\n".join(copy_plot(runs, *plot) for plot in PLOTS.get(name, []))
        place = re.search(rf"<!-- begin {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if place is None:
            sys.exit(f"{PAGE} has no block called {name}")
        page = (
            page[: place.start(1)]
            + f"\n{block}\n\n{plots}".rstrip()
            + "\n\n"
            + page[place.end(1) :]
        )
    PAGE.write_text(page, encoding="utf-8")


def compare(furor: Path, arguments: list[str], out: Path) -> Json:
    """One comparison's findings. One that `out` already holds is not run again."""
    if not (out / "findings.json").exists():
        print("furor compare", *arguments, file=sys.stderr)
        command = [str(furor), "compare", "-a", f"all,{HYBRIDS}", *arguments, "--out", str(out)]
        subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    findings: Json = json.loads((out / "findings.json").read_text(encoding="utf-8"))
    return findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--furor", type=Path, default=ROOT / "target/release/furor", help="the program to run"
    )
    parser.add_argument(
        "--keep", type=Path, help="keep the reports in this folder, and reuse those already there"
    )
    options = parser.parse_args()
    if not options.furor.is_file():
        sys.exit(f"there is no {options.furor}: run `cargo build --release` first")
    comparisons = {name: arguments for name, (arguments, _) in SCENES.items()}
    comparisons.update({mind: f"{BY_MIND} {mind}" for mind in MINDS})
    comparisons.update({scene: f"{scene} --seeds 5" for scene in OWN_SCENES})
    with tempfile.TemporaryDirectory() as scratch:
        runs = (options.keep or Path(scratch)).resolve()
        furor = options.furor.resolve()
        rewrite(
            runs,
            {name: compare(furor, line.split(), runs / name) for name, line in comparisons.items()},
        )


if __name__ == "__main__":
    main()

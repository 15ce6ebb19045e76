"""furor beside JuPedSim, in the hall of `hall.toml`. They take turns, and are timed in rounds.

pip install jupedsim && cargo build --release && python3 benches/beside_jupedsim.py
"""

import itertools
import json
import subprocess
import tomllib
from pathlib import Path
from statistics import median
from time import perf_counter

import jupedsim
import shapely

HALL = Path(__file__).resolve().with_name("hall.toml")
PROGRAM = HALL.parent.parent / "target/release/furor"
ARCHITECTURES = ["none", "1", "2", "3a", "3b", "4a", "4b", "5a", "5b"]
ROUNDS = 9
PEER_STEPS = 40


def ours(architecture: str, threads: int) -> float:
    """Million agent-steps a second."""
    flags = ["--architecture", architecture, "--threads", str(threads), "--no-observe", "--json"]
    summary = json.loads(subprocess.check_output([PROGRAM, "run", HALL, *flags]))
    spent = summary["seconds"]["movement"] + summary["seconds"]["emotion"]
    return float(summary["work"]["agent_steps"] / spent / 1e6)


def theirs() -> float:
    """The same, with a person in the middle of each square metre, bound for the nearest exit."""
    scene = tomllib.loads(HALL.read_text(encoding="utf-8"))
    floor = shapely.box(*scene["floor"]["walkable"]["rect"])
    peer = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=floor, dt=0.05)
    ways = []
    for area in (shapely.box(*way_out["area"]["rect"]) for way_out in scene["exit"]):
        stage = peer.add_exit_stage(area)
        ways.append((area, stage, peer.add_journey(jupedsim.JourneyDescription([stage]))))
    west, south, east, north = scene["crowd"][0]["area"]["rect"]
    for x, y in itertools.product(range(west, east), range(south, north)):
        here = shapely.Point(x + 0.5, y + 0.5)
        _, stage, journey = min(ways, key=lambda way: way[0].distance(here))
        person = jupedsim.CollisionFreeSpeedModelAgentParameters(
            position=(here.x, here.y), desired_speed=1.34, journey_id=journey, stage_id=stage
        )
        peer.add_agent(person)
    people, began = peer.agent_count(), perf_counter()
    peer.iterate(PEER_STEPS)
    return float(people * PEER_STEPS / (perf_counter() - began) / 1e6)


def main() -> None:
    settings = list(itertools.product(ARCHITECTURES, (1, 2)))
    rounds = [(theirs(), {one: ours(*one) for one in settings}) for _ in range(ROUNDS)]
    peers = [peer for peer, _ in rounds]
    print(f"Fastest of {ROUNDS} rounds, and the median in brackets.")
    print(f"JuPedSim {jupedsim.__version__}: {max(peers):.2f} ({median(peers):.2f}) M/s")
    print(
        "| Architecture | one thread (M/s) | times JuPedSim"
        " | two threads (M/s) | times JuPedSim on its one |"
    )
    for name in ARCHITECTURES:
        cells = []
        for threads in (1, 2):
            rates = [measured[name, threads] for _, measured in rounds]
            cells.append(f"{max(rates):.1f} ({median(rates):.1f})")
            cells.append(f"{max(rates) / max(peers):.0f} ({median(rates) / median(peers):.0f})")
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()

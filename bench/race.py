"""Times Eider's steps and rays, beside any other engines that are installed.

Another engine takes part through a command that answers `COMMAND run SCENE --json --steps N --threads T` as `eider`
does, and exits with 2 or 3 for a scene that it cannot run. They are found on PATH as peer-*, or named by --peers.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from workloads import SCENES, Json, Workload


@dataclass
class Lap:
    """One run of one engine. Times are in milliseconds."""

    time: float  # of a mean step, or of all the rays
    spike: float  # the 99th percentile of the steps
    megabytes: float | None
    error: float | None


@dataclass
class Row:
    name: str
    bodies: int
    is_rays: bool
    laps: dict[int, dict[str, Lap]]  # the fastest, by thread count and engine; Eider's is first
    own: dict[str, float]  # the time of each stage, or of the rays one at a time

    def rival_time(self, threads: int) -> float | None:
        return min((lap.time for lap in list(self.laps.get(threads, {}).values())[1:]), default=None)

    def speed(self, threads: int) -> float | None:
        rival = self.rival_time(threads)
        return rival and rival / self.laps[threads]["eider"].time


def run_lap(engine: Path, scene: Path, work: Workload, threads: int) -> Lap | None:
    command = [str(engine), "run", str(scene), "--json", "--steps", str(work.steps), "--threads", str(threads)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode in (2, 3) and engine.name != "eider":
        return None
    if done.returncode:
        raise SystemExit(f"{engine} failed on {scene.name}: {done.stderr}")
    report: Json = json.loads(done.stdout)
    steps, memory = sorted(report["step_ms"]), report.get("memory_bytes")
    return Lap(
        report["queries"][0]["ms"] if work.rays else statistics.fmean(steps),
        steps[len(steps) * 99 // 100],
        memory and memory / 1e6,
        work.error(work, report["frames"][-1]["bodies"]) if work.error else None,
    )


def look_inside(build: Path, scene: Path, work: Workload) -> dict[str, float]:
    rays = "".join(" ".join(map(str, ray)) + "\n" for ray in work.rays)
    command = [str(build / f"bench_stages_{work.dimensions}d"), str(scene), str(work.steps)]
    lines = subprocess.run(command, input=rays, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return {name: float(time) for name, time in map(str.split, lines)}


def race(name: str, work: Workload, options: argparse.Namespace) -> Row:
    laps: dict[int, dict[str, Lap]] = {threads: {} for threads in ([1] if work.rays else options.threads)}
    own: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, f"{name}.json")
        scene.write_text(json.dumps(work.document()))
        for repeat in range(options.repeats):
            for threads, best in laps.items():
                for engine in [options.build / "eider", *options.peers]:
                    label = engine.name.removeprefix("peer-")
                    lap = run_lap(engine, scene, work, threads) if label in best or not repeat else None
                    if lap and (label not in best or lap.time < best[label].time):
                        best[label] = lap
            if work.rays or not repeat:
                inside = look_inside(options.build, scene, work)
                own = {stage: min(time, own.get(stage, time)) for stage, time in inside.items()}
    return Row(name, len(work.bodies), bool(work.rays), laps, own)


# ---- Reports


def figures(values: list[float | None]) -> str:
    return ", ".join("-" if value is None else f"{value:.3g}" for value in values)


def ratio(value: float | None) -> str:
    return f"{value:.1f}×" if value else ""


def print_table(heads: list[str], rows: list[list[str]]) -> None:
    if rows:
        print("", *("| " + " | ".join(cells) + " |" for cells in [heads, ["---"] * len(heads), *rows]), sep="\n")


def print_steps(rows: list[Row], counts: list[int]) -> None:
    def cells(row: Row) -> list[str]:
        first = row.laps[counts[0]].values()
        times = [(figures([lap.time for lap in row.laps[n].values()]), ratio(row.speed(n))) for n in counts]
        others = [figures([getattr(lap, what) for lap in first]) for what in ("spike", "error", "megabytes")]
        return [row.name, f"{row.bodies:,}", *(cell for pair in times for cell in pair), *others]

    heads = [head for n in counts for head in (f"ms on {n} thread{'s' * (n > 1)}", "Speed")]
    for engines in dict.fromkeys(tuple(row.laps[counts[0]]) for row in rows):
        table = [cells(row) for row in rows if tuple(row.laps[counts[0]]) == engines]
        print_table([", ".join(engines), "Bodies", *heads, "99th percentile, ms", "Error", "MB"], table)


def print_stages(rows: list[Row]) -> None:
    stages = list(rows[0].own) if rows else []
    shares = [[row.name, *(f"{row.own[s] / sum(row.own.values()):.0%}" for s in stages)] for row in rows]
    print_table(["Share of a step", *stages], shares)


def print_rays(rows: list[Row]) -> None:
    def cells(row: Row) -> list[str]:
        rival, single = row.rival_time(1), row.own["rays"]
        others = ", ".join(f"{name} {lap.time:.0f}" for name, lap in list(row.laps[1].items())[1:])
        batch = f"{row.laps[1]['eider'].time:.0f}"
        return [row.name, batch, ratio(row.speed(1)), f"{single:.0f}", ratio(rival and rival / single), others]

    print_table(["Rays", "In batches, ms", "Speed", "One at a time, ms", "Speed", "Others"], list(map(cells, rows)))


def draw_chart(rows: list[Row], counts: list[int], path: Path) -> None:
    data = [f"{row.name} " + " ".join(str(row.speed(n) or "NaN") for n in counts) for row in rows if row.speed(1)]
    if not data or not shutil.which("gnuplot"):
        raise SystemExit("A chart needs gnuplot, and another engine to compare with.")
    bars = [f"$speeds using {i + 2}:xtic(1) title '{n} thread{'s' * (n > 1)}'" for i, n in enumerate(counts)]
    settings = Path(__file__).with_name("chart.gnuplot").read_text()
    script = [settings, "$speeds << END", *data, "END", f"plot {', '.join(bars)}, 1 with lines ls 9 notitle"]
    drawn = subprocess.run("gnuplot", input="\n".join(script).encode(), stdout=subprocess.PIPE, check=True)
    path.write_bytes(drawn.stdout)


def read_options() -> argparse.Namespace:
    installed = sorted({peer for folder in os.get_exec_path() for peer in Path(folder).glob("peer-*")})
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path, help="the folder with eider and the benchmarks")
    parser.add_argument("--peers", type=Path, nargs="*", default=installed, help="the other engines' commands")
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the scenes' names, such as 2d or drum")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=3, help="interleaved runs, of which the fastest counts")
    parser.add_argument("--size", type=float, default=1, help="multiplies the number of bodies")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--chart", type=Path, help="a PNG file to draw the speeds in")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    rows = []
    for dimensions, makers in SCENES.items():
        for make in makers:
            name = f"{dimensions}d-{make.__name__}"
            if any(part in name for part in options.only):
                print(name, end=" ", flush=True)
                work = Workload(dimensions, options.size, random.Random(options.seed))
                make(work)
                rows.append(race(name, work, options))
    print()
    steps = [row for row in rows if not row.is_rays]
    print_steps(steps, options.threads)
    print_stages(steps)
    print_rays([row for row in rows if row.is_rays])
    if options.chart:
        draw_chart(rows, options.threads, options.chart)


if __name__ == "__main__":
    main()

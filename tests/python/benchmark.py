"""Races valkor.loads and valkor.dumps against json and orjson.

It takes the arguments of the C benchmark, of which it uses --rounds, --scale and the folders.
"""

import argparse
import gc
import json
import platform
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import orjson

import valkor

COLUMNS = ("loads/json", "loads/orjson", "dumps/json")
TARGETS = (2.0, 0.9, 3.0)


def made_up_level(scale: float) -> bytes:
    rng = random.Random(1)
    entities = [
        {
            "Id": index,
            "Name": f"entity {rng.getrandbits(24):x}",
            "Position": [round(rng.uniform(-500, 500), 3) for _ in range(3)],
            "Stats": {"Hp": rng.randrange(1000), "Speed": rng.random()},
            "Tags": rng.sample(["wood", "stone", "lit", "quest"], rng.randrange(3)),
            "Fixed": rng.random() < 0.5,
        }
        for index in range(int(10_000 * scale) + 1)
    ]
    return json.dumps({"Entities": entities}, indent=2).encode()


def inputs(folders: list[Path], scale: float) -> Iterator[tuple[str, bytes]]:
    if not folders:
        yield "level", made_up_level(scale)
    for folder in folders:
        for path in sorted(folder.glob("*.json")):
            yield path.stem, path.read_bytes()


def best_times(contestants: list[Callable[[], object]], rounds: int) -> list[float]:
    """They take turns. A round lasts a millisecond or more, and includes freeing the result."""

    def run(contestant: Callable[[], object], repeats: int) -> float:
        gc.collect()
        start = time.process_time()
        for _ in range(repeats):
            contestant()
        return (time.process_time() - start) / repeats

    def enough_repeats(contestant: Callable[[], object]) -> int:
        """One call says too little, as the first is slower than the rest."""
        repeats = 1
        run(contestant, repeats)
        while run(contestant, repeats) * repeats < 0.001:
            repeats *= 2
        return repeats

    repeats = list(map(enough_repeats, contestants))
    times = [list(map(run, contestants, repeats)) for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def race(name: str, as_json: bytes, rounds: int) -> tuple[float, float, float]:
    convert = ["vlk", "convert", "--pack", "--from", "json", "--to", "vlk", "-", "-"]
    as_valkor = subprocess.run(convert, input=as_json, capture_output=True, check=True).stdout
    # Where a key is repeated, json keeps the last and Valkor the first.
    data = json.loads(as_json, object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    if valkor.loads(as_valkor) != data or valkor.loads(valkor.dumps(data)) != data:
        sys.exit(f"{name}: Valkor and json disagree")
    data = json.loads(as_json)
    loads, json_loads, orjson_loads = best_times(
        [
            lambda: valkor.loads(as_valkor),
            lambda: json.loads(as_json),
            lambda: orjson.loads(as_json),
        ],
        rounds,
    )
    dumps, json_dumps = best_times(
        [lambda: valkor.dumps(data), lambda: json.dumps(data, indent=2)], rounds
    )
    return json_loads / loads, orjson_loads / loads, json_dumps / dumps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--scale", type=float, default=1)
    for unused in ("--tenfold", "--chart"):
        parser.add_argument(unused)
    parser.add_argument("folders", type=Path, nargs="*")
    options = parser.parse_intermixed_args()

    print(f"\nPython {platform.python_version()}, orjson {orjson.__version__}: times as fast")
    print(f"{'':16}" + "".join(f"{column:>14}" for column in COLUMNS))
    print(f"{'target':16}" + "".join(f"{target:13.2f} " for target in TARGETS))
    for name, as_json in inputs(options.folders, options.scale):
        ratios = zip(race(name, as_json, options.rounds), TARGETS, strict=True)
        cells = "".join(f"{ratio:13.2f}{'*' if ratio < goal else ' '}" for ratio, goal in ratios)
        print(f"{name:16}{cells}", flush=True)
    print("* is below the target")


if __name__ == "__main__":
    main()

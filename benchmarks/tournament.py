"""How long 1,000 games between four novices take, from typing the command to its last line.

python benchmarks/tournament.py
"""

import json
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "clue_widgets", "tournament", *["novice"] * 4]

if __name__ == "__main__":
    results = []
    for workers in (1, 2):
        options = ["--games", "1000", "--seed", "1", "--json", "--workers", str(workers)]
        start = time.perf_counter()
        done = subprocess.run([*COMMAND, *options], capture_output=True, check=True)
        print(f"--workers {workers}: {time.perf_counter() - start:.1f} s")
        results.append(json.loads(done.stdout))
    assert results[0] == results[1], "The result depends on the number of workers."

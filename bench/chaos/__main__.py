"""`python -m bench.chaos`: exits 1 if the audit finds anything, and then keeps the logs."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bench.chaos.run import chaos


async def main():
    parser = argparse.ArgumentParser(prog="python -m bench.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=120)
    parser.add_argument("--longest", type=float, default=12, help="seconds that a fault may last")
    options = parser.parse_args()
    folder, began = Path(tempfile.mkdtemp(prefix="samedeal-chaos-")), time.monotonic()
    async with chaos(folder, options.seed, options.faults, options.longest) as (cluster, audit):
        report = await audit()
    print(f"Seed {options.seed}: {options.faults} faults in {time.monotonic() - began:.0f} s")
    for counts in cluster.suffered, report.checked:
        for name, count in sorted(counts.items()):
            print(f"{count:8,}  {name.replace('_', ' ')}")
        print()
    print(*report.findings, f"{len(report.findings)} findings", sep="\n")
    if report.findings:
        sys.exit(f"The logs and data are in {folder}")
    shutil.rmtree(folder)


asyncio.run(main())

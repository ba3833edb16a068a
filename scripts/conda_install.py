"""Install a conda-forge package without conda: `conda_install.py PREFIX PACKAGE`."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix: str, package: str) -> None:
    records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(main(*sys.argv[1:]))
    except Exception as error:
        sys.exit(f"samedeal: {error}")

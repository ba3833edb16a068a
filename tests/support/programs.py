"""Other programs, run while a node in the test's own event loop goes on serving."""

import asyncio
from typing import NamedTuple


class Ran(NamedTuple):
    status: int
    output: str
    errors: str


async def run_program(*words, cwd=None):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *map(str, words), cwd=cwd, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(), 90)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    return Ran(process.returncode, output.decode(), errors.decode())

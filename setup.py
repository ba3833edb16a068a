"""Compiles the solver's searches. Without a C compiler the install goes on, and they run as Python.

Everything else about the package is in pyproject.toml.
"""

from pathlib import Path
from shutil import rmtree

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build import build

KERNEL = Path("server/samedeal_server/solver/kernel")
DIRECTIVES = {
    "language_level": 3,
    # The C types are in the .pxd files. The annotations are for mypy.
    "annotation_typing": False,
    "boundscheck": False,
    "cdivision": True,
    "initializedcheck": False,
    "wraparound": False,
}


class CleanBuild(build):
    """setuptools packs all that is in build/lib, even files that the source no longer has."""

    def run(self) -> None:
        for earlier in Path("build").glob("lib*"):
            rmtree(earlier)
        super().run()


extensions = cythonize(
    [
        Extension(f"samedeal_server.solver.kernel.{types.stem}", [str(types.with_suffix(".py"))])
        for types in sorted(KERNEL.glob("*.pxd"))
    ],
    build_dir="build/cython",
    include_path=["server"],
    compiler_directives=DIRECTIVES,
)
for extension in extensions:
    # Set here because cythonize does not carry it over.
    extension.optional = True
    # Debugging symbols only slow the install.
    extension.extra_compile_args = ["-g0"]

setup(
    ext_modules=extensions,
    cmdclass={"build": CleanBuild},
    # Not one for each core, since a small server has little memory.
    options={"build_ext": {"parallel": 2}},
)

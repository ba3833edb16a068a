INTERPRETED = """
import sys
from importlib.machinery import FileFinder, SourceFileLoader
import samedeal_server.solver.kernel as kernel
(folder,) = kernel.__path__
sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
"""
"""Put in front of a script, this has it run the solver as an install with no C compiler does."""

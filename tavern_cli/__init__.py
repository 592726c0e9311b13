"""A referee and exact odds calculator for seven tavern games."""

from tavern_cli.api import Result, Table, run
from tavern_cli.core.version import VERSION

__all__ = ["Result", "Table", "__version__", "run"]
__version__ = VERSION

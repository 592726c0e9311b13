"""A referee and exact odds calculator for seven tavern games."""

from tavern_cli.api import Result, run

__all__ = ["Result", "__version__", "run"]
__version__ = "1.0.0"

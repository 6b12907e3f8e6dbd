"""Run the Japanese pseudocode of the IPA exams exactly as printed."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import Result, run, run_file
    from .diagnostics import Diagnostic, PseudoError

__version__ = "0.1.0"
__all__ = ["Diagnostic", "PseudoError", "Result", "__version__", "run", "run_file"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `ipa-run --help` does not pay for the engine.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".diagnostics" if name in ("Diagnostic", "PseudoError") else ".api", __name__), name)

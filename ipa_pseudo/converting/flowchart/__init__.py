"""A listing as flowcharts: `flow` chooses the symbols, `layout` places them, and `svg` writes them."""

from .charts import Flowchart, flowcharts

__all__ = ["Flowchart", "flowcharts"]

"""The `plot` method of results."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Plottable:
    def plot(self) -> "Figure":
        """This result as a Plotly figure."""
        # The one import that runs up the layers. It waits for the call, so solving never needs it.
        from reglab.notebook.plots import plot

        return plot(self)

"""The `plot` method of results."""

lazy from plotly.graph_objects import Figure

lazy from reglab.notebook.plots import plot


class Plottable:
    def plot(self) -> Figure:
        """This result as a Plotly figure."""
        return plot(self)

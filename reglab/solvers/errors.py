"""What a solver raises in place of a wrong answer."""

from collections.abc import Iterable

from reglab.language import tr


class NoFiniteSolution(ValueError):
    """Unpenalized terms separate the classes, so the loss falls for ever as they grow.

    `columns` numbers each column of X that does so alone, wholly or in part, as a rare category
    of one class does. It is empty if it takes several columns together.
    """

    def __init__(self, columns: Iterable[int] = ()) -> None:
        self.columns = tuple(columns)
        super().__init__(self.columns)

    def __str__(self) -> str:
        return tr(
            "There is no finite solution. The classes are separable by terms with no penalty, so "
            "their coefficients grow without end. Give those terms a penalty with λ > 0."
        )


class SolverError(RuntimeError):
    """A solver stopped before it reached the optimum. Its argument says where, for a developer."""

    def __str__(self) -> str:
        return tr(
            "The solver could not reach the optimum. Try a larger λ, fewer features, or values "
            "of a less extreme size."
        )

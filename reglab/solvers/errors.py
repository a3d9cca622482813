"""What a solver raises in place of a wrong answer."""


class NoFiniteSolution(ValueError):
    """Unpenalized terms separate the classes, so the loss falls for ever as they grow."""


class SolverError(RuntimeError):
    """A solver stopped before it reached the optimum."""

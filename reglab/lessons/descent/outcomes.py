"""How a run ends, judged from the steps that are drawn, and the sentences that say so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from reglab.descent import Descents, stability_limit
from reglab.language import N_, tr
from reglab.lessons.descent.runs import STEPS, Course, method_name
from reglab.model.arrays import Array

_LAST = 25  # steps by which a run is judged: enough for a slow swing across a kink
# Distances, in half-widths of the frame.
_UNSEEN, _LOST = 1e-4, 100
SENTENCES = {
    "diverges": N_("Diverges: α = {rate:g} is over the limit {limit:.3g}."),
    "swings": N_("Does not settle: it stays up to {swing:.2g} from the solution."),
    "unbounded": N_("The classes are separable: with no penalty the coefficients grow for ever."),
    "arrives": N_("Reaches the solution at step {length}."),
    "close": N_("Is very close to the solution after {length} steps."),
    "short": N_("Ends {miss:.2g} from the solution after {length} steps."),
}
# Past this point the numbers on screen are those of the last step taken.
STOPPED = N_("The run is stopped at step {length}.")
_SOME_STOPPED = N_("A run that goes too far is stopped.")
RACE_SENTENCES = {
    "diverges": N_("These methods diverge: {methods}."),
    "swings": N_("These methods do not settle: {methods}."),
    "unbounded": SENTENCES["unbounded"],
}


@dataclass(frozen=True)
class Outcome:
    kind: str
    sentence: str
    stopped: bool

    @property
    def warning(self) -> str:
        """The sentence, for a run that is not on its way to a solution."""
        return self.sentence if self.kind in RACE_SENTENCES else ""


def outcomes(course: Course, runs: Descents, method: str) -> list[Outcome]:
    """One for each λ."""
    plane, solved, rate = course.plane, course.solved, course.values.rate
    limits = stability_limit(plane.X, solved.name, solved.lams, solved.mix, method, **plane.options)
    found = []
    for thetas, exact, status, length, limit in zip(
        runs.thetas, solved.thetas, runs.statuses, runs.lengths, limits, strict=True
    ):
        misses = np.linalg.norm(thetas - exact, axis=1)
        kind = _kind(thetas, misses, status, length, course.picture.frame.half)
        numbers = {"miss": misses[-1], "swing": misses[-_LAST:].max(), "length": length}
        stopped = kind == "diverges" and int(length) < STEPS
        sentence = " ".join([tr(SENTENCES[kind]), *[tr(STOPPED)] * stopped])
        found.append(Outcome(kind, sentence.format(rate=rate, limit=limit, **numbers), stopped))
    return found


def _kind(thetas: Array, misses: Array, status: str, length: int, size: float) -> str:
    if status == "converged":
        return "arrives"
    if np.isnan(misses[-1]):
        return "unbounded"
    if status == "diverged":
        # A rate over the limit can also end in a cycle. Growth that speeds up does not.
        gains = np.diff(misses[-11::2])
        speeding = gains[0] > 1e-6 * misses[-1] and (np.diff(gains) > 0).all()
        if length < STEPS or speeding or misses[-1] > _LOST * max(size, misses[0]):
            return "diverges"
    if misses[-10:].max() < _UNSEEN * size:
        return "close"
    steps = np.diff(thetas[-_LAST - 1 :], axis=0)
    turns_back = ((steps[1:] * steps[:-1]).sum(axis=1) < 0).sum()
    dying_down = misses[-_LAST:].max() < misses[-2 * _LAST : -_LAST].max() / 2
    return "swings" if turns_back >= 2 and (status == "diverged" or not dying_down) else "short"


def race_warnings(by_method: Mapping[str, Sequence[Outcome]]) -> list[str]:
    """For each λ, which methods are not on their way to a solution."""
    warnings = []
    for ends in zip(*by_method.values(), strict=True):
        sentences = []
        for kind, sentence in RACE_SENTENCES.items():
            if methods := [m for m, end in zip(by_method, ends, strict=True) if end.kind == kind]:
                names = ", ".join(tr(method_name(it)) for it in methods)
                sentences.append(tr(sentence).format(methods=names))
        sentences += [tr(_SOME_STOPPED)] * any(end.stopped for end in ends)
        warnings.append(" ".join(sentences))
    return warnings

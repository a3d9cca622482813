"""Choose the columns that become features, and say why the others do not."""

from collections.abc import Sequence

import pandas as pd

from reglab.data.tables import TableError
from reglab.data.tables.wording import named, quoted
from reglab.study.roles import OPTIONAL, Role, role_of


def select_columns(
    frame: pd.DataFrame, target: str, wanted: Sequence[str] | None, notes: list[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The columns that can be features, and those to use. Both are in the order of the file."""
    roles = {name: role_of(column) for name, column in frame.items() if name != target}
    candidates = [name for name, role in roles.items() if role is Role.FEATURE or role in OPTIONAL]
    if wanted is None:
        chosen = {name for name, role in roles.items() if role is Role.FEATURE}
        # With nothing else to go by, 1, 2, 3 … is the x of a curve.
        chosen = chosen or {name for name, role in roles.items() if role is Role.ROW_NUMBER}
    else:
        chosen = set(wanted) - {target}
        for name in sorted(chosen.difference(candidates)):
            reason = (
                f"it is one of the columns that are {roles[name].value}" if name in roles else ""
            )
            raise TableError(
                f"{quoted(name)} cannot be a feature: {reason or 'there is no such column'}."
            )
    left_out = [
        f"Left out as {role.value}: {named(names)}."
        for role in Role
        if role is not Role.FEATURE
        and (names := [name for name in roles if roles[name] is role and name not in chosen])
    ]
    notes += left_out
    if not chosen and wanted is not None:
        raise TableError("Choose at least one feature.")
    if not chosen:  # The cause is often in how the file was read.
        raise TableError(" ".join(["No column can be a feature.", *notes]))
    return tuple(candidates), tuple(name for name in candidates if name in chosen)

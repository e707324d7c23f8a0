"""A view as SQL."""

from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.store.rows import id_list

Condition = tuple[str, tuple[str | float, ...]]


def visible(view: View) -> Condition:
    """A condition on `documents AS d`: published, in scope, and valid at the view's time."""
    sql, params = within(view)
    return f"d.stage > 0 AND {sql}", params


def within(view: View) -> Condition:
    """Like `visible`, whatever the stage."""
    params: list[str | float] = []
    if view.as_of is None:
        conditions = ["d.valid_to IS NULL"]
    else:
        conditions = ["(d.valid_from IS NULL OR d.valid_from <= ?) AND (d.valid_to IS NULL OR d.valid_to > ?)"]
        params += [view.as_of, view.as_of]
    if not view.all_scopes:
        scopes = sorted(view.scopes | {SHARED})
        conditions.append(f"d.scope IN ({','.join('?' * len(scopes))})")
        params += scopes
    if view.documents is not None:
        conditions.append("d.id IN (SELECT value FROM json_each(?))")
        params.append(id_list(sorted(view.documents)))
    return " AND ".join(conditions), tuple(params)

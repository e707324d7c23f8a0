"""Commands that show the graph and how a reply came about."""

from hillock_desktop.commands.context import Context, Output
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.facts import FactQuery, FactRow
from hillock_desktop.domain.replies import Reply

MOST_FACTS = 30
LONGEST_LABEL = 90


def inspect(name: str, context: Context) -> Output:
    context.engine.asking.wait()
    profile = context.engine.graph.inspect(name.strip("\"'“”"), context.view, MOST_FACTS)
    return Output(profile.text, entities=(profile.entity.id,))


def facts(words: str, context: Context) -> Output:
    total, rows = context.engine.graph.facts(context.view, FactQuery(words), 0, MOST_FACTS)
    more = [f"… and {total - len(rows):,} more. Add words to narrow the list."] if total > len(rows) else []
    return Output("\n".join([*map(_fact_line, rows), *more]) or "No facts match.")


def _fact_line(row: FactRow) -> str:
    return f"{row.fact.text}  [{row.document}{f', p. {row.page}' if row.page else ''}]"


def sources(_argument: str, context: Context) -> Output:
    reply = _last_reply(context)
    if reply.citations:
        return Output("The last reply rests on:", reply.citations)
    return Output(
        "Closest passages, not an answer:" if reply.closest else "The last reply has no quotes.", reply.closest
    )


def why(_argument: str, context: Context) -> Output:
    reply = _last_reply(context)
    return Output(trace_text(reply), entities=reply.entities)


def debug(switch: str, context: Context) -> Output:
    if switch.lower() not in ("", "on", "off"):
        raise BadRequest("Type /debug, /debug on or /debug off.")
    if switch.lower() == "off" or (not switch and context.debug):
        return Output("Debug is off.", debug=False)
    last = f" The last one:\n{trace_text(context.last_reply)}" if context.last_reply else ""
    return Output(f"Debug is on: each reply shows its stages.{last}", debug=True)


def trace_text(reply: Reply) -> str:
    lines = [f"Read as: {reply.read_as}"] if reply.read_as else []
    for step in reply.trace:
        lines.append(f"{step.name} ({step.elapsed_ms:.1f} ms)")
        lines += [f"  {score:8.3f}  {' '.join(label.split())[:LONGEST_LABEL]}" for label, score in step.scores]
    return "\n".join([*lines, f"{reply.status}, confidence {reply.confidence:.2f}, {reply.elapsed_ms:.0f} ms in all"])


def _last_reply(context: Context) -> Reply:
    if context.last_reply is None:
        raise BadRequest("There is no reply yet. Ask a question first.")
    return context.last_reply

"""A reply as plain text, for a terminal."""

from hillock_desktop.domain.replies import Citation, Reply

SHORTENED_TO = 240  # characters of a passage that is not an answer


def render_reply(reply: Reply) -> str:
    lines = [f"Read as: {reply.read_as}"] if reply.read_as else []
    is_apart = reply.answer and reply.answer.casefold() not in reply.text.casefold()[: len(reply.answer)]
    lines += [reply.answer, ""] if reply.answer and is_apart and len(reply.answer) < len(reply.text) - 1 else []
    lines += filter(None, (reply.text, reply.reason, reply.notice))
    lines += (f"  - {choice}" for choice in reply.choices)
    for number, citation in enumerate(reply.citations, 1):
        lines += [f"  [{number}] {source(citation)}", f"      “{citation.quote}”"]
    if reply.closest:
        lines.append("Closest passages, which are not an answer:")
    for citation in reply.closest:
        quote = citation.quote if len(citation.quote) <= SHORTENED_TO else f"{citation.quote[:SHORTENED_TO]}…"
        lines += [f"  {source(citation)}", f"      “{quote}”"]
    return "\n".join(lines)


def source(citation: Citation) -> str:
    page = f"page {citation.page}" if citation.page else ""
    notes = ", ".join(filter(None, (citation.role, *(str(mark.name).lower() for mark in citation.marks))))
    return ", ".join(filter(None, (citation.document, page, citation.place, citation.section))) + f" ({notes})" * bool(
        notes
    )

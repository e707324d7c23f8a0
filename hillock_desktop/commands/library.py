"""Commands that add, list and erase documents and notes."""

import os
import re
import shlex
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hillock_desktop.commands.context import Context, Output
from hillock_desktop.domain.documents import Document
from hillock_desktop.domain.memories import MemoryId
from hillock_desktop.engine.library import notices

MOST_DOCUMENTS = 50
MOST_RECALLED = 5
LONGEST_RECALLED = 300


def ingest(typed: str, context: Context) -> Output:
    library, paths = context.engine.library, typed_paths(typed)
    if context.background:
        library.enqueue(paths, context.scope)
        return Output(f"Adding {', '.join(path.name or str(path) for path in paths)}.")
    outcomes = library.ingest(paths, context.scope)
    problems = notices(outcomes)
    done = [outcome for outcome in outcomes if outcome.document and not outcome.error]
    if len(done) > MOST_DOCUMENTS:
        lines = [f"{count:,} {change}" for change, count in Counter(outcome.change for outcome in done).items()]
    else:
        lines = [" ".join((f"{o.change} {o.document.name}", *o.document.warnings)) for o in done if o.document]
    lines += [notice.text for notice in problems]
    return Output("\n".join(lines) or "There is no file there.", is_error=not done)


def typed_paths(typed: str) -> list[Path]:
    """One path with spaces as it stands, or several as a shell would quote them."""
    whole = Path(os.path.expanduser(typed))
    if os.path.exists(whole):
        return [whole]
    with suppress(ValueError):  # an unmatched quote
        # Backslashes separate folders on Windows, and escape spaces elsewhere.
        return [Path(os.path.expanduser(part.strip('"'))) for part in shlex.split(typed, posix=os.name != "nt")]
    return [whole]


def documents(words: str, context: Context) -> Output:
    listed = context.engine.library.documents(context.view)
    found = [each for each in listed if all(word in each.name.casefold() for word in words.casefold().split())]
    lines = [_document_line(document) for document in found[:MOST_DOCUMENTS]]
    if len(found) > MOST_DOCUMENTS:
        lines.append(f"… and {len(found) - MOST_DOCUMENTS:,} more. Add words to narrow the list.")
    return Output("\n".join(lines) or ("No document matches." if words else "No documents yet. Add some with /ingest."))


def _document_line(document: Document) -> str:
    notes = (document.error or document.stage.name.lower(), document.scope and f"scope {document.scope}")
    return f"{document.name} ({', '.join(filter(None, notes))})"


def forget(typed: str, context: Context) -> Output:
    engine, name = context.engine, typed.strip('"“”')
    if named := re.fullmatch(r"(?:note )?(n\d+)", name, re.IGNORECASE):
        note = MemoryId.parse(named[1])
        text = engine.memory.history(note, context.view)[-1].text
        return Output(
            f"Erase note {note}, “{text[:LONGEST_RECALLED]}”? This cannot be undone.",
            proceed=lambda: Output(engine.memory.forget([note], context.view), erased=True),
        )
    document = engine.library.named(name, context.view)
    return Output(
        f"Erase {document.name} and everything learnt from it? This cannot be undone.",
        proceed=lambda: Output(engine.library.forget([document.id]), erased=True),
    )


def remember(text: str, context: Context) -> Output:
    note = context.engine.memory.remember(text, context.scope)
    return Output(f"Remembered as note {note.id}" + (f" in {note.scope}." if note.scope else "."))


def recall(cue: str, context: Context) -> Output:
    lines = []
    for memory, *_ in context.engine.memory.recall(cue, context.view, k=MOST_RECALLED):
        text = " ".join(memory.text.split())
        source = ", ".join(
            filter(None, (memory.document or str(memory.id), f"p. {memory.page}" if memory.page else ""))
        )
        lines.append(f"{text[:LONGEST_RECALLED]}{'…' * (len(text) > LONGEST_RECALLED)}  [{source}]")
    return Output("\n".join(lines) or "Nothing comes to mind.")

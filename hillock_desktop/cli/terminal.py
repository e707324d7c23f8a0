"""The conversation behind `hillock chat`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from hillock_desktop.cli.common import can_prompt, show, tell
from hillock_desktop.cli.llm import progress_bars as progress_bars
from hillock_desktop.cli.progress import progress_line
from hillock_desktop.commands import registry
from hillock_desktop.commands.context import Action, Context, Output
from hillock_desktop.commands.knowledge import trace_text
from hillock_desktop.commands.rendering import render_reply, source
from hillock_desktop.domain.documents import View
from hillock_desktop.domain.errors import HillockError, describe
from hillock_desktop.domain.replies import Reply
from hillock_desktop.engine.engine import Engine
from hillock_desktop.store.faults import explained


class Chat:
    """Its history stays in memory: questions can be as private as the documents, and a file would outlive erasure."""

    def __init__(self, engine: Engine, view: View) -> None:
        self._engine = engine
        self._context = Context(engine, engine.session(view), view)
        self._history: list[tuple[str, Reply]] = []
        self._is_interactive = can_prompt() and sys.stdout.isatty()
        self._read = PromptSession[str](completer=_Completer()).prompt if self._is_interactive else _next_line

    def run(self, mode: str) -> None:
        if self._is_interactive:
            tell("Ask your documents. /help lists the commands, and Ctrl+D leaves.")
            self._engine.lane.submit(lambda _: self._warm_up())
        with suppress(EOFError):
            if mode != self._context.mode:
                self._command(f"/mode {mode}")
            while self._turn():
                pass

    def _warm_up(self) -> None:
        with suppress(HillockError):  # the first question will say what is wrong
            self._engine.models.warm_up()

    def _turn(self) -> bool:
        """False once the user leaves. Neither a mistake nor Ctrl+C ends the conversation."""
        try:
            line = self._read("> ").strip()
            with explained(self._engine.vault.path):
                if registry.is_command(line):
                    return self._command(line)
                if line:
                    self._ask(line)
        except KeyboardInterrupt:
            if not self._is_interactive:
                raise
            tell("Stopped. Ctrl+D leaves.")
        except HillockError as error:
            tell(describe(error))
        return True

    def _ask(self, question: str) -> None:
        context = self._context
        reply = self._engine.ask(question, context.view, context.session)
        reply = self._engine.wording.word(reply.read_as or question, reply, context.mode, self._history)
        self._history.append((question, reply))
        self._context = replace(context, last_reply=reply)
        suggestions = ["You could ask:", *(f"  {each}" for each in reply.suggestions)] if reply.suggestions else []
        show("\n".join([render_reply(reply), *suggestions, *([trace_text(reply)] if context.debug else []), ""]))
        sys.stdout.flush()

    def _command(self, line: str) -> bool:
        with progress_bars() as progress:
            with progress_line(self._engine.events):
                output = registry.run(line, replace(self._context, progress=progress))
            while output.proceed:
                show(output.text)
                agreed = self._read("[y/N] ").strip().lower() in ("y", "yes")
                output = output.proceed() if agreed else Output("Nothing was changed.")
        quotes = [f"  {source(citation)}\n      “{citation.quote}”" for citation in output.citations]
        say: Callable[[str], None] = tell if output.is_error else show
        if output.text:
            say("\n".join([output.text, *quotes, ""]))
        sys.stdout.flush()
        self._apply(output)
        return output.action is not Action.QUIT

    def _apply(self, output: Output) -> None:
        context = self._context
        context = replace(context, view=output.view or context.view, mode=output.mode or context.mode)
        if output.debug is not None:
            context = replace(context, debug=output.debug)
        if output.view or output.erased or output.action is Action.NEW_CONVERSATION:
            context = replace(context, session=self._engine.session(context.view), last_reply=None)
            self._history.clear()
        self._context = context


def _next_line(_prompt: str) -> str:
    if not (line := sys.stdin.readline() if sys.stdin else ""):
        raise EOFError
    return line


class _Completer(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.startswith("/ingest "):
            path = Document(typed.removeprefix("/ingest "))
            yield from PathCompleter(expanduser=True).get_completions(path, complete_event)
        for name, purpose in registry.complete(typed):
            yield Completion(name, -len(typed), display_meta=purpose)

"""The list of slash commands, and running one."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from hillock_desktop.commands import knowledge, library, settings
from hillock_desktop.commands.context import Action as Action
from hillock_desktop.commands.context import Command
from hillock_desktop.commands.context import Context as Context
from hillock_desktop.commands.context import Output as Output
from hillock_desktop.domain.errors import BadRequest, HillockError, describe


def _help(name: str, _context: Context) -> Output:
    listed = [_find(f"/{name.removeprefix('/')}")] if name else list(COMMANDS.values())
    width = max(len(command.usage) for command in listed)
    lines = [f"{command.usage:<{width}}  {command.help}" for command in listed]
    return Output("\n".join(lines if name else [*lines, "", "Anything else is a question to your documents."]))


_ALL = (
    Command("/help", "List the commands", _help, "[COMMAND]"),
    Command("/ingest", "Add files or folders", library.ingest, "PATH..."),
    Command("/documents", "List the documents", library.documents, "[WORDS]"),
    Command("/forget", "Erase a document or a note", library.forget, "NAME"),
    Command("/remember", "Keep a note", library.remember, "TEXT"),
    Command("/recall", "Find notes and passages", library.recall, "CUE"),
    Command("/inspect", "Show a name's facts, aliases and synapses", knowledge.inspect, "NAME"),
    Command("/facts", "List facts", knowledge.facts, "[WORDS]"),
    Command("/sources", "Show the last reply's quotes", knowledge.sources),
    Command("/why", "Show the last reply's stages", knowledge.why),
    Command("/debug", "Show stages, scores and times with each reply", knowledge.debug, "[on|off]"),
    Command("/scope", "Show or change the scope", settings.scope, "[NAME|shared|all]"),
    Command("/mode", "Show or change how answers are worded", settings.mode, "[MODE]"),
    Command("/model", "List or choose the language model", settings.model, "[NAME]"),
    Command("/new", "Start a new conversation", lambda *_: Output("New conversation.", action=Action.NEW_CONVERSATION)),
    Command("/quit", "Leave", lambda *_: Output("", action=Action.QUIT)),
)
COMMANDS = {command.name: command for command in _ALL}
_SYNONYMS = {"/?": "/help", "/exit": "/quit", "/clear": "/new", "/reset": "/new", "/add": "/ingest"}


def is_command(line: str) -> bool:
    """A question may open with a path, as in "/etc/hosts is for what?"."""
    return line.lstrip().startswith("/") and "/" not in line.split()[0][1:]


def complete(prefix: str) -> list[tuple[str, str]]:
    """The names, slash included, that begin so, each with its purpose."""
    return [(name, command.help) for name, command in COMMANDS.items() if prefix and name.startswith(prefix.lower())]


def run(line: str, context: Context) -> Output:
    """Blocks, on any thread. A mistake or a failure comes back as an Output with `is_error`."""
    return _guarded(partial(_dispatch, line, context))


def _dispatch(line: str, context: Context) -> Output:
    name, argument = (*line.strip().split(maxsplit=1), "", "")[:2]
    command = _find(name)
    if command.argument[:1].isalpha() and not argument:
        raise BadRequest(f"{command.help} with: {command.usage}")
    return command.run(argument, context)


def _guarded(work: Callable[[], Output]) -> Output:
    try:
        output = work()
    except (HillockError, OSError) as error:
        return Output(describe(error), is_error=True)
    return replace(output, proceed=partial(_guarded, output.proceed)) if output.proceed else output


def _find(typed: str) -> Command:
    name = "/help" if typed == "/" else typed.lower()
    if command := COMMANDS.get(_SYNONYMS.get(name, name)):
        return command
    near = [name for name, _ in complete(name)] or get_close_matches(name, COMMANDS, 1)
    hint = f"Did you mean {' or '.join(near)}?" if near else "/help lists them."
    raise BadRequest(f"There is no command {typed[:40]}. {hint}")

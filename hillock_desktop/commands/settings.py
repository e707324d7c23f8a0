"""Commands that change what a conversation sees and how it answers."""

from dataclasses import replace

from hillock_desktop.commands.context import Context, Output
from hillock_desktop.domain.documents import SHARED, View
from hillock_desktop.domain.errors import BadRequest
from hillock_desktop.domain.replies import Mode
from hillock_desktop.domain.scopes import scope_name


def scope(typed: str, context: Context) -> Output:
    known = [name for name in context.engine.library.scopes() if name != SHARED]
    if not typed:
        return Output(f"{_seeing(context.view)} Scopes: {', '.join(known) or 'none yet'}.")
    name = scope_name(typed.strip('"“”'))
    name = name if name in known else next((each for each in known if each.casefold() == name.casefold()), name)
    if name not in known and name.lower() in ("all", "shared"):
        view = View(all_scopes=name.lower() == "all", as_of=context.view.as_of)
        return Output(_seeing(view), view=view)
    view = View(frozenset([name]), as_of=context.view.as_of)
    return Output(_seeing(view) + ("" if name in known else " That scope is new: what you add goes there."), view=view)


def _seeing(view: View) -> str:
    if view.all_scopes:
        return "Seeing every scope."
    names = ", ".join(sorted(view.scopes - {SHARED}))
    return f"Seeing {names} and what is shared." if names else "Seeing only what is shared."


def mode(typed: str, context: Context) -> Output:
    if not typed:
        return Output(f"The mode is {context.mode}. Modes: {', '.join(Mode)}.")
    chosen = next((mode for mode in Mode if mode.startswith(typed.lower())), None)
    if chosen is None:
        raise BadRequest(f"There is no mode {typed[:40]!r}. Modes: {', '.join(Mode)}.")
    done = Output(f"The mode is {chosen}.", mode=chosen)
    return done if chosen is Mode.STRICT else _once_set_up(done, context)


def model(name: str, context: Context) -> Output:
    wording = context.engine.wording
    if not name:
        current = wording.current()
        lines = [f"{'*' if model == current else ' '} {model.label}" for model in wording.choices()]
        return Output("\n".join([*lines, "Choose with /model NAME, or give the path of a GGUF file."]))

    def choose() -> Output:
        chosen = wording.choose(name, context.progress, context.cancel)
        hint = " Strict answers need none: see /mode." if context.mode is Mode.STRICT else ""
        return Output(f"The language model is {chosen.label}.{hint}")

    name = name.strip("\"'")
    wanted = next((model for model in wording.choices() if model.name.casefold() == name.casefold()), None)
    if wanted and not wanted.installed:
        return Output(f"Download {wanted.label} from huggingface.co?", proceed=choose)
    return choose()


def _once_set_up(done: Output, context: Context) -> Output:
    if (offer := context.engine.wording.missing()) is None:
        return done

    def set_up() -> Output:
        context.engine.wording.set_up(context.progress, context.cancel)
        return replace(done, text=f"The language model is ready. {done.text}")

    return Output(f"{offer} Go ahead?", proceed=set_up)

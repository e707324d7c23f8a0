"""The OpenAI-compatible endpoints. The last user message is the question, and no message is stored as knowledge."""

import json
import secrets
import time
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse, Response, StreamingResponse
from pydantic import BaseModel

from hillock_desktop.api.hillock import Hillock
from hillock_desktop.api.operations import Json
from hillock_desktop.domain.errors import BadRequest, NotFound
from hillock_desktop.domain.replies import Reply

MODEL = "hillock"
_NO_TOKENS = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}  # no language model runs


class Part(BaseModel):
    type: str
    text: str = ""


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else " ".join(part.text for part in self.content or ())


class StreamOptions(BaseModel):
    include_usage: bool = False


class ChatRequest(BaseModel):
    """Other fields, such as temperature and tools, are accepted and have no effect."""

    messages: list[Message]
    model: str = MODEL
    stream: bool | None = False
    stream_options: StreamOptions | None = None
    all_scopes: bool = False
    as_of: str | None = None


def router(caller: Callable[..., Hillock]) -> APIRouter:
    routes = APIRouter(prefix="/v1")

    @routes.get("/models", operation_id="models")
    def models(hillock: Annotated[Hillock, Depends(caller)]) -> Json:
        """`hillock` sees shared knowledge and a limited key's scopes; `hillock:SCOPE` sees that scope."""
        names = [MODEL, *(f"{MODEL}:{scope}" for scope in hillock.scopes())]
        return {
            "object": "list",
            "data": [{"id": n, "object": "model", "created": 0, "owned_by": MODEL} for n in names],
        }

    @routes.post("/chat/completions", operation_id="chat_completions")
    def completions(request: ChatRequest, hillock: Annotated[Hillock, Depends(caller)]) -> Response:
        """A verified answer with its quotes, or the fixed refusal. `hillock` in the response holds the whole reply."""
        name, _, scope = request.model.partition(":")
        if name != MODEL:
            raise NotFound(f"The model is `{MODEL}` or `{MODEL}:SCOPE`. /v1/models lists them.")
        questions = [message.text for message in request.messages if message.role == "user"]
        if not questions:
            raise BadRequest("There is no user message. Send the question as one.")
        reply = hillock.ask(questions[-1], scope or None, request.all_scopes, request.as_of, after=questions[:-1])
        head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": request.model}
        if request.stream:
            with_usage = bool(request.stream_options and request.stream_options.include_usage)
            return StreamingResponse(_chunks(head, reply, with_usage), media_type="text/event-stream")
        choice = {"index": 0, "message": {"role": "assistant", "content": _content(reply)}, "finish_reason": "stop"}
        body = {"object": "chat.completion", "choices": [choice], "usage": _NO_TOKENS, "hillock": reply.to_json()}
        return JSONResponse(head | body)

    return routes


def _content(reply: Reply) -> str:
    lines = [reply.text]
    for number, citation in enumerate(reply.citations, 1):
        page = f", page {citation.page}" if citation.page else ""
        lines.append(f'[{number}] {citation.document}{page}: "{citation.quote}"')
    return "\n\n".join(lines)


def _chunks(head: Json, reply: Reply, with_usage: bool) -> Iterator[str]:
    """Nothing is sent before the whole answer is verified."""

    def event(delta: Json | None, finish: str | None = None, **more: Any) -> str:
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        return f"data: {json.dumps(head | {'object': 'chat.completion.chunk', 'choices': choices} | more)}\n\n"

    yield event({"role": "assistant", "content": ""})
    for line in _content(reply).splitlines(keepends=True):
        yield event({"content": line})
    yield event({}, "stop", hillock=reply.to_json())
    if with_usage:
        yield event(None, usage=_NO_TOKENS)
    yield "data: [DONE]\n\n"

"""`hillock serve`: every operation over HTTP on the loopback address, behind a bearer key."""

import inspect
import socket
from collections.abc import Callable
from typing import Annotated, Any

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import ConfigDict, create_model
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from hillock_desktop import __version__
from hillock_desktop.api import chat
from hillock_desktop.api.hillock import Hillock
from hillock_desktop.api.operations import FORGET, HARMLESS, RESOLVE, Json, Operation
from hillock_desktop.domain.errors import BadRequest, HillockError, LimitExceeded, NotAllowed, NotFound, describe
from hillock_desktop.engine.engine import Engine

LOOPBACK = "127.0.0.1"
MAX_BODY_BYTES = 1 << 20
_STATUSES = (
    (NotAllowed, 403),
    (NotFound, 404),
    (LimitExceeded, 413),
    (BadRequest, 400),
    (UnicodeError, 400),
    (HillockError, 503),
)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise BadRequest(f"Port {port} cannot be used ({error}). Choose another with --port.") from error


def server(engine: Engine, port: int) -> uvicorn.Server:
    # No access log, and no traceback: either could hold a question.
    config = uvicorn.Config(
        application(engine, port), http="h11", ws="none", loop="asyncio", lifespan="off", log_config=None,
        log_level="critical", access_log=False, proxy_headers=False, server_header=False, timeout_graceful_shutdown=5,
    )  # fmt: skip
    return uvicorn.Server(config)


def application(engine: Engine, port: int) -> ASGIApp:
    app = FastAPI(
        title="Hillock",
        version=__version__,
        summary="A private memory that answers with the sentence that proves it, or refuses.",
        docs_url=None,  # these two pages load their scripts from the internet
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )

    def caller(
        credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    ) -> Hillock:
        if not (key := credentials and engine.keys.find(credentials.credentials)):
            message = "Send `Authorization: Bearer KEY`. `hillock serve --new-key NAME` makes a key."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        return Hillock(engine, scopes=key.scopes)

    for operation in (*HARMLESS, FORGET, RESOLVE):
        app.post(
            f"/v1/{operation.name}",
            operation_id=operation.name,
            summary=operation.name,
            description=operation.description,
        )(_endpoint(operation, caller))
    app.include_router(chat.router(caller))
    for kind in (HillockError, UnicodeError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    return _LocalOnly(RequestBodyLimitMiddleware(app, MAX_BODY_BYTES), port)


def _endpoint(operation: Operation, caller: Callable[..., Hillock]) -> Callable[..., Json]:
    fields: dict[str, Any] = {
        one.name: (one.annotation, ... if one.default is inspect.Parameter.empty else one.default)
        for one in operation.parameters
    }
    # A misspelt "scope" must fail, not write to shared knowledge.
    model = create_model(operation.name.title(), __config__=ConfigDict(extra="forbid"), **fields)

    def endpoint(body: Any, hillock: Annotated[Hillock, Depends(caller)]) -> Json:
        return operation.run(hillock, dict(body))

    endpoint.__annotations__["body"] = model
    return endpoint


def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _failure(error.status_code, error.detail, dict(error.headers or {}))
    if isinstance(error, RequestValidationError):
        faults = (
            f"{[one for one in fault['loc'][:2] if isinstance(one, str)][-1]}: {fault['msg']}"
            for fault in error.errors()[:5]
        )
        return _failure(422, f"Send a JSON object as /openapi.json describes. {'; '.join(faults)}.")
    return _failure(next((status for kind, status in _STATUSES if isinstance(error, kind)), 500), describe(error))


def _failure(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    """In the shape that OpenAI's clients read."""
    kind = "invalid_request_error" if status < 500 else "server_error"
    error = {"message": message.encode(errors="replace").decode(), "type": kind, "code": status}
    return JSONResponse({"error": error}, status, headers)


class _LocalOnly:
    """Keeps web pages out: one could post to this port, or rebind its own name to this address."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, respond = Headers(scope=scope), self._app
        if headers.get("host", "").lower() not in self._hosts:
            respond = _failure(403, f"The Host header must be one of: {', '.join(sorted(self._hosts))}.")
        elif any(
            origin.lower() not in {f"http://{host}" for host in self._hosts} for origin in headers.getlist("origin")
        ):
            respond = _failure(403, "Requests from web pages are refused. Call from a program, with no Origin header.")
        await respond(scope, receive, send)

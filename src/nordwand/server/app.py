"""The application: its routes, its guards and its errors."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse, JSONResponse

from nordwand.engines.protocol import Engine
from nordwand.errors import InputError, ModelError, NordwandError
from nordwand.languages.protocol import Pair
from nordwand.pipeline import Settings
from nordwand.review.html_report import STATIC as VIEW
from nordwand.server.answers import ERRORS
from nordwand.server.api import api_routes
from nordwand.server.bodies import TranslateBody
from nordwand.server.guards import BodyLimit, SiteGuard
from nordwand.server.options import Options
from nordwand.server.pairs import Pairs
from nordwand.server.reviews import review_routes
from nordwand.server.service import Service
from nordwand.server.texts import translate_texts
from nordwand.server.workspace import Workspace
from nordwand.text.cues import cues_for

_PAGE = Path(__file__).with_name("static")
# Named here, since Windows takes media types from its registry, where .js may be plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(
    engine: Engine,
    settings: Settings,
    options: Options,
    others: Mapping[Pair, Callable[[], Engine]] | None = None,
) -> FastAPI:
    """It takes a few seconds, after which the first request is as quick as any.

    `others` load the engines of further pairs, to which the glossary and memory do not apply.
    """

    def further(pair: Pair, load: Callable[[], Engine]) -> Service:
        own = replace(settings, source=pair[0], target=pair[1], glossary=None, memory=None)
        return Service(load(), own, replace(options, terms=None))

    workspace = Workspace(options.workspace, settings.pair) if options.workspace else None
    service = Service(engine, settings, options)
    _warm_up(service)
    pairs = Pairs(
        service, {one: partial(further, one, load) for one, load in (others or {}).items()}
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        pairs.close()
        if workspace:
            workspace.close()

    app = FastAPI(
        title="Nordwand",
        summary="LibreTranslate's API, for translations in which a thing keeps its name.",
        version=version("nordwand"),
        docs_url=None,  # both pages load their scripts from the network
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        responses=ERRORS,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            HTTPException: _refusal,
            NordwandError: _refusal,
            ClientDisconnect: _refusal,
            Exception: _failure,
        },
        middleware=[
            Middleware(SiteGuard, options.origins, options.hosts),
            Middleware(
                CORSMiddleware,
                allow_origins=options.origins,
                allow_methods=["*"],
                allow_headers=["Authorization"],
                allow_private_network=True,
            ),
            Middleware(BodyLimit, options.body_limit),
        ],
    )
    app.include_router(api_routes(pairs))
    app.include_router(review_routes(service, workspace))
    _add_page(app)
    return app


def _warm_up(service: Service) -> None:
    text = cues_for(service.source).sample
    service.detector.detect(text)
    body = TranslateBody(
        q=text, source=service.source, target=service.target, links=True, alternatives=1
    )
    _, future = service.queue.start(lambda job: translate_texts(body, service, job))
    translation = str(future.result().translated_text)
    with suppress(InputError):  # not every pair of languages can be checked
        service.checker(None).check(text, translation)


def _add_page(app: FastAPI) -> None:
    files = {f.name: f for f in (*VIEW.iterdir(), *_PAGE.iterdir()) if f.suffix in _MEDIA_TYPES}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html", media_type="text/html")

    @app.get("/static/{name}", include_in_schema=False)
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=_MEDIA_TYPES[files[name].suffix])


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    message = getattr(error, "message", str(error)).encode(errors="replace").decode()
    return JSONResponse({"error": message}, 503 if isinstance(error, ModelError) else 400)


async def _failure(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": "The server failed on this request. Its log has the cause."}, 500)

"""The application: its routes, its guards and its errors."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse, JSONResponse

from nordwand.engines.protocol import Engine
from nordwand.errors import InputError, NordwandError
from nordwand.pipeline import Settings
from nordwand.review.html_report import STATIC as VIEW
from nordwand.server.answers import ERRORS
from nordwand.server.api import api_routes
from nordwand.server.bodies import TranslateBody
from nordwand.server.guards import BodyLimit, SiteGuard
from nordwand.server.options import Options
from nordwand.server.reviews import review_routes
from nordwand.server.service import Service
from nordwand.server.texts import translate_texts

_PAGE = Path(__file__).with_name("static")
# Named here, since Windows takes media types from its registry, where .js may be plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# With a link, so that every table is loaded before the first request.
_WARM_UP = {
    "de": "Das Bundesamt prüft die Nordwand. Dieses Amt findet die Wand zu steil.",
    "en": "We bought a lamp below the north face. It lit the face.",
}


def create_app(engine: Engine, settings: Settings, options: Options) -> FastAPI:
    """It takes a few seconds, after which the first request is as quick as any."""
    service = Service(engine, settings, options)
    _warm_up(service)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        service.queue.close()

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
    app.include_router(api_routes(service))
    app.include_router(review_routes(service))
    _add_page(app)
    return app


def _warm_up(service: Service) -> None:
    text = _WARM_UP[service.source]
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
    return JSONResponse({"error": str(error).encode(errors="replace").decode()}, 400)


async def _failure(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": "The server failed on this request. Its log has the cause."}, 500)

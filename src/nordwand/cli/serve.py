"""nordwand serve: the review page and LibreTranslate's API."""

import argparse
import gc
import os
import re
import socket
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from nordwand.cli import options
from nordwand.discourse.policy import Policy
from nordwand.engines.loading import check_model, load_engine
from nordwand.engines.protocol import Engine
from nordwand.errors import InputError
from nordwand.formats.tables.glossaries import read_glossary
from nordwand.languages.protocol import Pair
from nordwand.memory import load_memory
from nordwand.pipeline import Settings
from nordwand.server.options import Options

_KEY_VARIABLE = "NORDWAND_API_KEY"
_PACKAGES = ("fastapi", "python_multipart", "uvicorn")
_SECONDS_TO_FINISH = 2  # so that the server has stopped within three


def configure(parser: argparse.ArgumentParser) -> None:
    add, default = parser.add_argument, Options()
    add("--host", default="127.0.0.1", metavar="127.0.0.1", help="the address to listen on")
    add("--port", type=options.at_least(0), default=5000, metavar="5000", help="0: any free one")
    options.add_languages(parser)
    options.add_model(parser)
    add(
        "--pair",
        type=_pair,
        action="append",
        default=[],
        metavar="en-de[=MODEL]",
        help="a further pair of languages, loaded when it is first asked for; may be repeated",
    )
    options.add_policy(parser)
    options.add_window(parser)
    add("--no-verify", action="store_true", help="check only for the page, and on request")
    add("--glossary", type=Path, metavar="FILE", help="terms for requests that bring none")
    options.add_memory(parser)
    add(
        "--workspace",
        type=Path,
        metavar="FOLDER",
        help="where the page's reviews and confirmed sentences outlive the server",
    )
    add("--api-key", metavar="KEY", help=f"or set {_KEY_VARIABLE}, which no process list shows")
    add(
        "--allow-origin",
        type=_origin,
        action="append",
        default=[],
        metavar="https://SITE",
        help="a web site that may call the server from a browser, or *",
    )
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name by which clients reach the server, besides localhost and its addresses",
    )
    add(
        "--max-size",
        type=options.at_least(1),
        default=default.body_limit // 10**6,
        metavar="MB",
        help="of a request (default: %(default)s)",
    )
    add(
        "--queue",
        type=options.at_least(1),
        default=default.queue_length,
        metavar="N",
        help="jobs running or waiting, at most (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    if not all(map(find_spec, _PACKAGES)):
        raise InputError(
            'The server needs its extra. Install it with `pip install ".[server]"` '
            "in Nordwand's folder."
        )
    import uvicorn

    from nordwand.server.app import create_app

    languages = {"source": arguments.source, "target": arguments.target}
    settings = Settings(**languages, policy=Policy(arguments.enforce), window=arguments.window)
    memory = load_memory(arguments.memory, settings.pair)
    settings = replace(settings, memory=memory, verifies=not arguments.no_verify)
    setup = _options(arguments)
    settings.pair.announce_limits()
    with _listening(arguments.host, arguments.port) as listener:
        engine, others = _engines(arguments)
        print(f"Model: {engine.name}", file=sys.stderr)
        config = uvicorn.Config(
            create_app(engine, settings, setup, others),
            log_level="warning",
            access_log=False,  # an address can be a key
            ws="none",
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        gc.freeze()  # the tables stay for good, and no request should wait while they are scanned
        _announce(listener, has_key=bool(setup.api_key))
        uvicorn.Server(config).run([listener])
    return 0


def _engines(arguments: argparse.Namespace) -> tuple[Engine, dict[Pair, Callable[[], Engine]]]:
    """The first pair's engine, and how to load the others'."""
    chat = options.chat(arguments)
    chat = replace(chat, caches=False) if chat else None  # no client's text is kept on disk
    load = partial(load_engine, threads=arguments.threads, device=arguments.device, chat=chat)
    others: dict[Pair, Callable[[], Engine]] = {}
    for pair, model in arguments.pair:
        if pair == (arguments.source, arguments.target) or pair in others:
            raise InputError(f"{' to '.join(pair)} is given twice. Name each pair once.")
        if chat:
            model = model or arguments.model
        else:
            check_model(model, pair)
        others[pair] = partial(load, model, source=pair[0], target=pair[1])
    return load(arguments.model, source=arguments.source, target=arguments.target), others


def _pair(text: str) -> tuple[Pair, str | None]:
    found = re.fullmatch(r"(?i)([a-z]{2,3})-(?!\1\b)([a-z]{2,3})(?:=(.+))?", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not a pair such as en-de or en-de=MODEL")
    return Pair(found[1].lower(), found[2].lower()), found[3]


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/\s*]+", origin):
        raise argparse.ArgumentTypeError(f"{text!r} is not an origin such as https://example.org")
    return origin


def _options(arguments: argparse.Namespace) -> Options:
    key = os.environ.get(_KEY_VARIABLE) if arguments.api_key is None else arguments.api_key
    if key is not None and not re.fullmatch(r"[!-~]+", key):
        raise InputError("The API key must be ASCII characters without spaces, and not empty.")
    terms = None
    if arguments.glossary:
        path, source, target = arguments.glossary, arguments.source, arguments.target
        terms = {
            one.source: one.target for one in read_glossary(path, source=source, target=target)
        }
    return Options(
        threads=arguments.threads,
        terms=terms,
        api_key=key,
        origins=tuple(arguments.allow_origin),
        hosts=(arguments.host, *(re.sub(r":\d+$", "", name) for name in arguments.allow_host)),
        body_limit=arguments.max_size * 10**6,
        queue_length=arguments.queue,
        workspace=arguments.workspace,
    )


def _listening(host: str, port: int) -> socket.socket:
    """Before the model is loaded, so that a port in use is told at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = (
            os.strerror(error.args[0])
            if isinstance(error, OSError) and (error.errno or 0) > 0
            else error
        )
        raise InputError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None
    # Connections inherit it. Without it, an answer's body waits 40 ms for its head's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(listener: socket.socket, *, has_key: bool) -> None:
    address, port = listener.getsockname()[:2]
    if not has_key and not address.startswith("127.") and address != "::1":
        print(
            f"Anyone who reaches this port can use it. Consider {_KEY_VARIABLE}.", file=sys.stderr
        )
    shown = f"[{address}]" if ":" in address else address
    print(f"Serving on http://{shown}:{port}/ until Ctrl+C.", file=sys.stderr)

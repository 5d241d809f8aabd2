"""Servers on a free loopback port."""

import socket
from contextlib import contextmanager
from threading import Thread

import httpx
import uvicorn

from nordwand.discourse.policy import Policy
from nordwand.pipeline import Settings
from nordwand.server.app import create_app
from nordwand.server.options import Options

PAIR = {"source": "de", "target": "fr"}


@contextmanager
def serving(engine, others=None, verifies=True, **options):
    """Gives a client whose `base_url` is the server's."""
    settings = Settings(policy=Policy.ALWAYS, verifies=verifies)
    app = create_app(engine, settings, Options(**options), others)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=5))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def translate(client, q, **fields):
    return client.post("translate", json={"q": q, **PAIR, **fields})


def finished(client, files, **fields):
    path = "reviews/" + client.post("reviews", files=files, data=fields).json()["id"]
    while (answer := client.get(path).json()).keys() <= {"id", "progress"}:
        pass
    return path, answer

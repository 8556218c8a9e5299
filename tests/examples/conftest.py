import threading
import time

import pytest
import uvicorn
from server import make_app


@pytest.fixture
def site():
    """The web example on a free loopback port: its address, and its tables."""
    app = make_app(pause=0)
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=0, log_level="warning"))
    thread = threading.Thread(target=server.run)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}", app.state.tables
    server.should_exit = True
    thread.join()

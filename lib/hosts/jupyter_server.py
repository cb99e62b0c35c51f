"""A Jupyter Server extension that sends a kernel's messages to the browser without delay.

A kernel answers each move with several messages. By default TCP holds each back until the one
before is acknowledged (Nagle's algorithm), which costs about 40 ms at every step of a drag.
"""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    settings = server.web_app.settings
    usual: Any = settings["kernel_websocket_connection_class"]

    class Undelayed(usual):  # type: ignore[misc]
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = Undelayed

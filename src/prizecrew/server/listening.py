"""Listening: on this machine alone, or for the other devices on its network."""

import errno
import ipaddress
import signal
import socket
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn

from prizecrew.app.shell import Lan
from prizecrew.app.store import usual_folder
from prizecrew.errors import InputError, whole
from prizecrew.server.adapter import HttpApp
from prizecrew.server.threads import SharedStore

USUAL_PORT = 8642


class Server:
    """Holds its port from the moment that it is made, so its address can be given out before `run`."""

    def __init__(self, port: int | None = None, data: Path | None = None, *, lan: bool = False) -> None:
        address = lan_address() if lan else "127.0.0.1"
        self.store = SharedStore(data or usual_folder())
        self.socket = _listen("0.0.0.0" if lan else address, port)
        self.port: int = self.socket.getsockname()[1]
        origin = f"http://{address}:{self.port}"
        self.lan = Lan(origin, self.store.secret("lan key")) if lan else None
        self.link = self.lan.link if self.lan else f"{origin}/"
        # Links hold secrets, so they are kept out of any log.
        config = uvicorn.Config(
            HttpApp(self.store, self.lan),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        self.uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        _stop_gently_on_hang_up()
        try:
            self.uvicorn.run([self.socket])
        finally:
            self.store.close()


def _stop_gently_on_hang_up() -> None:
    """So that closing the terminal lets a save finish. Under `nohup` the signal stays ignored."""
    # Windows has no such signal, and only the main thread may set one.
    with suppress(AttributeError, ValueError):
        if signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else whole("the port", port, 0, 65535)))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return _listen(host, 0)
        reason = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"cannot listen on port {port or USUAL_PORT}: {reason}; choose another with --port") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_address() -> str:
    """A home network's address before a container's or a VPN's."""
    found = [ipaddress.ip_address(str(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise InputError("--lan needs a network, and this machine is on none")
    return min(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))

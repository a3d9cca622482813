"""A loopback proxy between the browser and a test's server, which can be slowed, cut or moved."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    def __init__(self, server):
        self.server, self.delay, self.open_sockets = server, 0.0, []
        self.received = 0  # bytes, by the browser
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()

    def cut(self):
        self.server = None
        while self.open_sockets:
            with suppress(OSError):
                self.open_sockets.pop().shutdown(socket.SHUT_RDWR)

    def restore(self, server):
        """To a server that does not know the session, this is a restart."""
        self.server = server

    def _accept(self):
        with suppress(OSError):
            while True:
                near, server = self.listener.accept()[0], self.server
                if server is None:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
                self.open_sockets += [near, far]
                for ends in ((near, far, True), (far, near, False)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target, outward):
        with source, suppress(OSError):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                time.sleep(self.delay * outward)
                self.received += 0 if outward else len(data)
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

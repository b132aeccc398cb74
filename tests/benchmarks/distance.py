"""A loopback proxy that makes a server seem far away, as a hub is."""

import asyncio
import contextlib
import copy
import threading
from urllib.parse import urlsplit


@contextlib.contextmanager
def far_from(server, round_trip):
    """The same server, at an address where every round trip takes `round_trip` seconds longer."""
    loop = asyncio.new_event_loop()

    async def relay(reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 16):
                loop.call_later(round_trip / 2, writer.write, data)
        loop.call_later(round_trip / 2, writer.close)

    async def connect(from_page, to_page):
        port = urlsplit(server.url).port
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(from_page, to_server), relay(from_server, to_page))

    async def close():
        proxy.close()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()

    loop.set_exception_handler(lambda *_: None)  # Closing cuts connections short.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(connect, "127.0.0.1", 0)
    proxy = asyncio.run_coroutine_threadsafe(listening, loop).result()
    far = copy.copy(server)
    far.url = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/"
    try:
        yield far
    finally:
        asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)

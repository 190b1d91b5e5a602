"""The preview's server, on loopback."""

import asyncio
import json
import pickle
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from iorender.core.errors import InputError, IorenderError
from iorender.preview.exports import export_of, job_of
from iorender.preview.guard import Guard
from iorender.preview.notes import without_folders
from iorender.preview.overlays import pieces_of
from iorender.preview.protocol import Message, act
from iorender.preview.recovery import keep_unsaved
from iorender.preview.renders import Download, RenderQueue, Watcher, judge_motion, render
from iorender.preview.session import Session
from iorender.preview.sound import sound_of
from iorender.preview.state import catalogue, state_of, tiles_of
from iorender.preview.strip import thumbnail_of
from iorender.preview.tile_pictures import PAGE_TILE_KEYS, draw_tile
from iorender.preview.tiles import Tiles
from iorender.preview.uploads import upload
from iorender.workers.local import LocalPool
from iorender.workers.task import pickled

LOOPBACK = "127.0.0.1"
LARGEST_UPLOAD = 100_000_000
WATCH_SECONDS = 0.2
MOST_NOTICES = 40
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
PAGE = {path.name: path for path in Path(__file__).with_name("page").iterdir() if path.suffix in TYPES}

Result = TypeVar("Result")
Reply = dict[str, object]


class Server:
    def __init__(self, session: Session, exports: LocalPool, background: LocalPool, judging: LocalPool) -> None:
        """Tiles and proofs are rendered in the `background`, and flashes judged apart, so that none waits."""
        self.session, self.guard = session, Guard()
        self.exports, self.background = (
            RenderQueue(exports, low_priority=False),
            RenderQueue(background, low_priority=True),
        )
        self.judging = RenderQueue(judging, low_priority=True)
        self.pages: set[web.WebSocketResponse] = set()
        self._session_thread = ThreadPoolExecutor(1)
        self._waiting: deque[Message] = deque()
        """What the pages have asked that the session has yet to see."""
        self._in_order, self._answers = asyncio.Lock(), set[asyncio.Task[None]]()

    async def serve(self, port: int, announce: Callable[[str], None]) -> None:
        """Serve the page, follow the disk and judge flashing, until cancelled."""
        app = web.Application(middlewares=[self.guard.middleware], client_max_size=LARGEST_UPLOAD)
        app.router.add_get("/{token}/socket", self._socket)
        app.router.add_get("/{token}/catalogue", self._catalogue)
        app.router.add_get("/{token}/sound", self._sound)
        app.router.add_get("/{token}/pieces", self._pieces)
        app.router.add_get(r"/{token}/shot/{index:\d{1,3}}", self._shot)
        app.router.add_get("/{token}/tiles/{key}", self._tiles)
        app.router.add_get("/{token}/tile/{key}/{name}", self._tile)
        app.router.add_post("/{token}/proof", self._proof)
        app.router.add_post("/{token}/export/{format}", self._export)
        app.router.add_post("/{token}/upload/{key}", self._upload)
        app.router.add_get("/{token}/{name:[^/]*}", self._page)
        app.router.add_get("/{token}", self._add_slash)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, LOOPBACK, port).start()
            except OSError as error:
                raise InputError(
                    f"cannot listen on port {port} ({error.strerror}); --port 0 takes a free one"
                ) from None
            port = runner.addresses[0][1]
            self.guard.hosts = {f"{LOOPBACK}:{port}", f"localhost:{port}"}
            announce(f"http://{LOOPBACK}:{port}/{self.guard.token}/")
            await asyncio.gather(self._follow_disk(), self._judge_flashes())
        finally:
            for answer in self._answers:
                answer.cancel()
            await runner.cleanup()

    async def _follow_disk(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if await self._with_session(Session.follow_disk):
                await self._broadcast_state()

    async def _judge_flashes(self) -> None:
        async def always_wanted(progress: object) -> bool:
            return True

        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if file := await self._with_session(Session.unjudged_file):
                # An export would meet the same error, and explain it.
                with suppress(IorenderError):
                    verdict = await self.judging.run(always_wanted, judge_motion, pickle.dumps(file))
                    if await self._with_session(Session.settle, file, float(verdict.data)):
                        await self._broadcast_state()

    def _with_session(self, work: Callable[..., Result], *arguments: Any) -> Awaitable[Result]:
        """Call `work` with the session. All work on it goes through one thread."""
        return asyncio.get_running_loop().run_in_executor(self._session_thread, work, self.session, *arguments)

    async def _broadcast(self, news: Reply, but: web.WebSocketResponse | None = None) -> None:
        for page in self.pages - {but}:
            with suppress(ConnectionError):
                await page.send_json(news)

    async def _broadcast_state(self) -> None:
        await self._broadcast({"state": await self._with_session(state_of)})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(compress=False)
        await page.prepare(request)
        self.pages.add(page)
        try:
            with suppress(ConnectionError):
                await page.send_json({"state": await self._with_session(state_of)})
            # Messages are read as they come, however busy the session is, so that Ctrl-C can keep them.
            async for received in page:
                if received.type == WSMsgType.TEXT:
                    self._answers.add(answer := asyncio.create_task(self._answer(page, *self._queued(received.data))))
                    answer.add_done_callback(self._answers.discard)
        finally:
            self.pages.discard(page)
        return page

    def _queued(self, text: str) -> tuple[Message, Reply]:
        """Return the message, and the start of its reply. One that cannot be read only asks for the state."""
        reply: Reply = {"reply": True}
        try:
            message = Message.model_validate_json(text)
        except ValidationError as error:
            message, reply["refused"] = Message(do="look"), f"that request cannot be used: {error.errors()[0]['msg']}"
        self._waiting.append(message)
        return message, reply

    async def _answer(self, page: web.WebSocketResponse, message: Message, reply: Reply) -> None:
        """Every message gets one reply, in order: a frame's bytes, the state, or nothing more if it is out of date."""
        async with self._in_order:
            following = next((later for later in islice(self._waiting, 1, None) if later.do != "frame"), None)
            # A page that is closing cannot be answered, but its last edits still count.
            with suppress(ConnectionError):
                if following and following.supersedes(message):
                    self._waiting.popleft()
                    return await page.send_json(reply)
                try:
                    result = await self._with_session(self._take_next)
                    if isinstance(result, bytes):
                        return await page.send_bytes(result)
                    reply["said"] = result and without_folders(self.session, result)
                except IorenderError as error:
                    reply["refused"] = without_folders(self.session, str(error))
                except Exception:
                    # Without its reply, the page would take each later one for the one before. It reconnects.
                    await page.close()
                    raise
                news: Reply = {"state": await self._with_session(state_of)}
                await self._broadcast(news, but=page)
                return await page.send_json(reply | news)

    def _take_next(self, session: Session) -> bytes | str | None:
        if session.stopping:
            return None
        message = self._waiting.popleft()
        return session.frame(message.time) if message.do == "frame" else act(session, message)

    def keep_unsaved(self) -> str | None:
        """Write the recovery file, with the changes that were still waiting. Returns what to tell the user."""
        self.session.stopping = True
        for message in [message for message in self._waiting.copy() if message.do not in ("frame", "save")]:
            with suppress(IorenderError):
                act(self.session, message)
        return keep_unsaved(self.session)

    async def _page(self, request: web.Request) -> web.Response:
        if (path := PAGE.get(request.match_info["name"] or "index.html")) is None:
            raise web.HTTPNotFound
        return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8")

    async def _add_slash(self, request: web.Request) -> web.Response:
        return web.Response(status=302, headers={"Location": f"/{self.guard.token}/"})

    async def _catalogue(self, request: web.Request) -> web.Response:
        return web.json_response(await self._with_session(lambda _: catalogue()))

    async def _sound(self, request: web.Request) -> web.Response:
        return web.Response(
            body=await self._with_session(sound_of, "tap" not in request.query), content_type="audio/wav"
        )

    async def _pieces(self, request: web.Request) -> web.Response:
        return web.json_response(await self._with_session(lambda session: pieces_of(session.compositor)))

    async def _shot(self, request: web.Request) -> web.Response:
        picture = await self._with_session(thumbnail_of, int(request.match_info["index"]), request.query.get("look"))
        return web.Response(body=picture, content_type="image/png")

    async def _upload(self, request: web.Request) -> web.Response:
        key = request.match_info["key"]
        await self._with_session(upload, key, request.query.get("name", key), await request.read())
        await self._broadcast_state()
        return web.Response(status=204)

    async def _tiles(self, request: web.Request) -> web.Response:
        return web.json_response(await self._with_session(tiles_of, request.match_info["key"]))

    async def _tile(self, request: web.Request) -> web.Response:
        key, name = request.match_info["key"], request.match_info["name"]

        def job_wanted(session: Session) -> tuple[bytes, str, int]:
            tiles = Tiles(session)
            return pickled(tiles.job_for(key, name)), tiles.look(key, name), session.shot_index or 0

        job, look, shot = await self._with_session(job_wanted)
        tile = await self.background.run(
            self._watcher(request), draw_tile, job, key, "still" not in request.query, shot
        )
        return web.Response(
            body=tile.data, content_type="image/png" if key in PAGE_TILE_KEYS else "image/gif", headers={"X-Look": look}
        )

    async def _proof(self, request: web.Request) -> web.Response:
        """The real file of the target on the picture."""

        def job_wanted(session: Session) -> tuple[bytes, str]:
            if session.file.target is None:
                raise InputError("there is no target to show a file for")
            return _shown_job(session, None, request.query.get("stamp")), session.file.target.name

        job, target = await self._with_session(job_wanted)
        return self._response(await self.background.run(self._watcher(request), render, job, target))

    async def _export(self, request: web.Request) -> web.Response:
        job = await self._with_session(_shown_job, request.match_info["format"], request.query.get("stamp"))
        return self._response(await self.exports.run(self._watcher(request, reports_progress=True), render, job))

    def _response(self, download: Download) -> web.Response:
        notices = [without_folders(self.session, notice) for notice in download.notices[:MOST_NOTICES]]
        headers = {"X-Figures": json.dumps({**(download.written or {}), "notices": notices})}
        return web.Response(body=download.data, content_type="application/octet-stream", headers=headers)

    def _watcher(self, request: web.Request, reports_progress: bool = False) -> Watcher:
        """Return a watcher that cancels a render when the page drops its request."""

        async def watch(progress: dict[str, Any] | None) -> bool:
            wanted = request.transport is not None and not request.transport.is_closing()
            if wanted and reports_progress and progress:
                await self._broadcast({"progress": progress})
            return wanted

        return watch


def _shown_job(session: Session, format: str | None, stamp: str | None) -> bytes:
    """Return the export's job, pickled. It is refused if `stamp`, from the page, is out of date."""
    export = export_of(session, format)
    if stamp not in (None, export.stamp):
        raise InputError("The settings changed before the render began. Look again, then export.")
    return pickled(job_of(session, export))


def serve(name: str, port: int, announce: Callable[[str], None], say: Callable[[str], None]) -> None:
    """Run a preview until interrupted. `announce` is given the page's address, and `say` any closing message."""
    session = Session(name)
    # Not asyncio.run, which would wait for a render in progress before the pools could stop it.
    loop = asyncio.new_event_loop()
    with LocalPool(1) as exports, LocalPool(1) as background, LocalPool(1) as judging:
        server = Server(session, exports, background, judging)
        serving = loop.create_task(server.serve(port, announce))
        try:
            loop.run_until_complete(serving)
        finally:
            # First, in case a second Ctrl-C cuts the rest short.
            if kept := server.keep_unsaved():
                say(kept)
            serving.cancel()
            loop.run_until_complete(asyncio.gather(serving, return_exceptions=True))

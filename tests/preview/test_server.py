import http.client
import pickle
import tomllib
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from iorender.core.errors import InputError
from iorender.preview.command_line import command_line
from iorender.preview.notes import without_folders
from iorender.preview.overrides import PATH_KEYS, UPLOAD_KEYS
from iorender.preview.protocol import Message, act
from iorender.preview.renders import judge_motion
from iorender.preview.session import UNWRITTEN, Session
from iorender.preview.state import state_of
from iorender.preview.uploads import detach, upload
from tests.preview.support import DISC, asked, session_of
from tests.support import INPUTS, WORDMARK, listing, refusal, run, svg

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": "A" * 22 + "==",
}


def ask(address, path, method="GET", **headers):
    with closing(http.client.HTTPConnection(address.netloc, timeout=60)) as connection:
        connection.request(
            method,
            path,
            WORDMARK.read_bytes() if method == "POST" else None,
            {key.replace("_", "-"): value for key, value in headers.items()},
        )
        return connection.getresponse()


def test_nothing_is_answered_without_the_token(preview):
    address, other = urlsplit(preview("still")), urlsplit(preview("still"))
    for start in ("/", "//", other.path, address.path[:-2] + "/", "/%C3%A9/"):
        for route in ("", "app.js", "catalogue", "sound", "tiles/scene", "tile/seed/1"):
            assert ask(address, start + route).status == 403
        assert ask(address, start + "socket", **UPGRADE).status == 403
        for route in ("upload/logo", "export/gif", "proof"):
            assert ask(address, start + route, "POST").status == 403
    assert listing() == []
    assert ask(address, address.path + "socket", **UPGRADE).status == 101
    assert ask(address, address.path[:-1]).headers["Location"] == address.path
    page = ask(address, address.path)
    assert (page.status, page.headers["Referrer-Policy"], page.headers["Set-Cookie"]) == (200, "same-origin", None)


def test_only_its_own_page_is_answered(preview):
    Path("secret.txt").write_text("secret")
    address = urlsplit(preview("still"))

    def status(path, method="GET", **headers):
        return ask(address, address.path[:-1] + path, method, **headers).status

    assert address.hostname == "127.0.0.1"
    assert status("/") == status("/app.js", Origin=f"http://{address.netloc}") == 200
    assert status("/", Host=f"other.example:{address.port}") == 403
    assert status("/socket", Origin="http://other.example") == status("/upload/logo", "POST", Origin="null") == 403
    assert status("/tile/seed/1", Sec_Fetch_Site="cross-site") == 403
    assert status("/secret.txt") == status("/../server.py") == status("/..%2fserver.py") == 404
    assert listing() == ["secret.txt"]
    # Playwright keeps an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        second = thread.submit(refusal, "preview", "tap", "--port", address.port, "--no-open")
    assert f"port {address.port}" in second.result(timeout=60)


def test_the_page_cannot_name_files():
    for name in ("5", "Nunito"):
        Path(name).write_bytes(WORDMARK.read_bytes())
    session = Session("still")
    for key in PATH_KEYS:
        for value in (str(WORDMARK), [str(WORDMARK)], 5):
            with pytest.raises(InputError, match="cannot be named"):
                act(session, Message(do="set", key=key, value=value))
    for key in ("output", "poster", "layout", "layout.headline", "LOGO", "targets.x.size"):
        with pytest.raises(InputError, match="cannot be set"):
            act(session, Message(do="set", key=key, value="a.svg"))
    for key, family in (("font", str(WORDMARK)), ("font", "Nunito"), ("logo", "JetBrains Mono")):
        with pytest.raises(InputError, match="not an installed font family"):
            act(session, Message(do="family", key=key, value=family))
    with pytest.raises(InputError, match="takes no file"):
        upload(session, "output", "a.svg", WORDMARK.read_bytes())
    assert (session.edits, listing()) == ({}, ["5", "Nunito"])


def test_save_never_goes_over_an_edit_on_disk():
    Path("a.toml").write_text('seed = 1\nsize = "96x54"\n')
    session = Session("a.toml")
    session.edit({"seed": 2, "mode": "ascii"})
    Path("a.toml").write_text(theirs := 'seed = 3 # theirs\nsize = "96x54"\n')
    with pytest.raises(InputError, match="changed on disk"):
        session.save()
    assert (listing(), Path("a.toml").read_text()) == (["a.toml"], theirs)
    assert session.follow_disk()
    session.save()
    assert Path("a.toml").read_text() == theirs + 'mode = "ascii"\n'


@pytest.mark.parametrize(
    "text",
    [
        'Seed = 1\r\n[Tap]\r\nPush = "retro"\r\n',
        'seed = 1\nlayout = { scale = 1 }\ntap = { push = "retro" }\n',
        'seed = 1\ntap.push = "retro"\ntaps = "OO"\n',
        'seed = 1\n[tap]\npush = "retro"\n[[tap.taps]]\ntime = 1\npart = "O"\n[eightbit]\ncolors = 4\n',
    ],
)
def test_edits_are_saved_into_a_preset_however_it_is_written(text):
    Path("a.toml").write_bytes(text.encode())
    session = Session("a.toml")
    session.edit({"seed": 5, "ascii.cell": 9, "layout.artwork.offset": [1, 2], "size": "96x54"})
    act(session, Message(do="touch", time=0.5, part="I"))
    played = session.job.options
    session.save()
    assert Session("a.toml").job.options == played
    assert (b"\r\n" in Path("a.toml").read_bytes()) == ("\r\n" in text)


def test_a_built_in_preset_is_saved_as_a_new_file():
    Path("still.toml").write_text("mine")
    session = Session("still")
    session.edit({"seed": 7})
    assert session.save() == session.save() == Path("still-2.toml")
    assert tomllib.loads(Path("still-2.toml").read_text())["seed"] == 7
    assert Path("still.toml").read_text() == "mine"


def test_a_dropped_file_lands_beside_the_preset_and_replaces_nothing():
    Path("work").mkdir()
    Path("work/a.toml").write_text('scene = "still"')
    Path("work/logo.svg").write_text("mine")
    session = Session("work/a.toml")
    for name in ("../../logo.svg", "logo.svg", "a.toml"):
        upload(session, "logo", name, WORDMARK.read_bytes())
    for key in UPLOAD_KEYS:
        with pytest.raises(InputError, match=r"^notes\.txt is not"):
            upload(session, key, "notes.txt", b"hello")
    assert listing() == ["work/a.svg", "work/a.toml", "work/logo-2.svg", "work/logo.svg"]
    assert Path("work/logo.svg").read_text() == "mine"


def test_an_upload_keeps_a_pictures_ending_or_gets_that_of_its_format():
    session = Session("still")
    for key, name, source in (
        ("logo", "a.ai", "logo.pdf"),
        ("icon", "b", "logo.pdf"),
        ("photo", "c.HEIC", "photo.heic"),
    ):
        upload(session, key, name, (INPUTS / source).read_bytes())
    assert listing() == ["a.ai", "b.pdf", "c.HEIC"]


def test_each_uploaded_partner_joins_the_others_and_can_be_taken_away():
    session = Session("still")
    for name, fill in (("a.svg", "red"), ("b.svg", "blue"), ("c.svg", "green")):
        upload(session, "partner", name, Path(svg(f'<circle cx="20" cy="20" r="9" fill="{fill}"/>')).read_bytes())
    detach(session, "partner", 1)
    assert [Path(name).name for name in session.job.options.partner] == ["a.svg", "c.svg"]
    assert "--partner a.svg --partner c.svg" in command_line(session.document.preset, session.edits, "x.png")


def test_editing_taps_keeps_the_others_their_comments_and_any_past_the_end():
    taps = ["# intro", '{time=0.2, part="I"}, # drum', '{time=0.5, part="I"},', '{time=2.5, part="O"}, # cymbal']
    Path("a.toml").write_text("[tap]\ntaps = [\n" + "".join(f"  {line}\n" for line in taps) + "]\n")
    session = Session("a.toml")
    for message in (
        {"do": "set", "key": "duration", "value": 1},
        {"do": "move", "index": 0, "time": 0.3},
        {"do": "set", "key": "size", "value": "12x"},
        {"do": "remove", "index": 1},
        {"do": "touch", "time": 0.6, "part": "O"},
        {"do": "set", "key": "size", "value": None},
        {"do": "save"},
    ):
        act(session, Message(**message))
    text = Path("a.toml").read_text()
    assert tomllib.loads(text)["tap"]["taps"] == [
        {"time": 0.3, "part": "I"},
        {"time": 2.5, "part": "O"},
        {"time": 0.6, "part": "O"},
    ]
    assert all(comment in text for comment in ("# intro", "# drum", "# cymbal"))
    assert not session.follow_disk()


def test_an_export_is_refused_if_the_page_shows_other_settings(preview):
    with pytest.raises(urllib.error.HTTPError) as refused:
        urllib.request.urlopen(preview("still") + "export/gif?stamp=older", b"", 60)
    assert "settings changed" in refused.value.read().decode()


def test_a_size_typed_for_a_target_is_the_same_once_saved():
    Path("a.toml").write_text('scene = "still"')
    session = Session("a.toml")
    session.edit({"for": ["x"], "size": "96x54"})
    session.save()
    assert Session("a.toml").compositor.size == session.compositor.size == (96, 54)


def test_undo_goes_back_past_a_save_with_the_presets_own_paths():
    svg('<circle cx="20" cy="20" r="9"/>', "work/old.svg")
    Path("work/a.toml").write_text('logo = "old.svg"\ntaps = "OO"\nsize = "96x54"')
    session = Session("work/a.toml")
    opened = session.job.options
    upload(session, "logo", "new.svg", WORDMARK.read_bytes())
    for do in ("clear", "save", "undo", "undo"):
        act(session, Message(do=do))
    assert session.changed
    assert session.job.assets["logo"].name == str(Path("work/old.svg"))
    session.save()
    assert Session("work/a.toml").job.options.taps == opened.taps


def test_motion_that_a_drag_made_flash_is_calmed_once_the_drag_pauses(monkeypatch):
    monkeypatch.setattr("iorender.preview.session.SETTLE_SECONDS", 0)
    Path("a.toml").write_text('size = "96x54"\ncolors = "black"')
    dragged, typed = Session("a.toml"), Session("a.toml")
    wild = {"tap.push": "retro", "tap.acceleration": [2, 3], "layout.scale": 1.5}
    dragged.edit(wild, gesture="slider")
    typed.edit(wild)
    file = dragged.unjudged_file()
    assert dragged.settle(file, float(judge_motion(Path(), pickle.dumps(file)).data))
    assert dragged.compositor.job.motion == typed.compositor.job.motion < 1


@pytest.mark.parametrize("ending", ["svg", "lottie.json"])
def test_a_vector_export_is_the_commands_file(preview, ending):
    Path("a.toml").write_text('scene = "pop"\nsize = "96x54"\nduration = 1')
    exported = urllib.request.urlopen(f"{preview('a.toml')}export/{ending}", b"", 120).read()
    run("render", "a.toml", "-o", f"a.{ending}")
    assert exported == Path(f"a.{ending}").read_bytes()


def test_a_target_falls_back_from_vectors_in_a_mode_that_makes_pixels():
    session = Session("still")
    for mode, obstacle, format in (("home", None, "svg"), ("eightbit", "eightbit makes pixels", "webp")):
        session.edit({"for": ["web"], "mode": mode, "size": "96x54"})
        export = state_of(session)["export"]
        assert export["formats"] == {"svg": obstacle, "webp": None, "kit": None}
        assert (session.error, export["format"]) == (None, format)


def test_a_format_that_takes_one_size_says_so_before_it_is_chosen():
    session = Session("still")
    assert state_of(session)["export"]["formats"]["tgs"] is None
    session.edit({"size": "96x54"})
    assert state_of(session)["export"]["formats"]["tgs"] == "needs the size 512x512"


def test_a_size_chosen_in_a_kit_is_only_for_the_target_on_the_picture():
    session = session_of('scene = "still"\nfor = "email, readme, google-ads"')

    def sizes():
        return [str(file.job.options.size) for file in session.plan.files if not file.is_poster]

    email, readme, _ = sizes()
    asked(session, "look", target="google-ads")
    for size in ("160x600", "728x90"):
        asked(session, "set", key="size", value=size)
        assert (sizes(), str(session.compositor.size)) == ([email, readme, size], size)
    asked(session, "look", target="email")
    with pytest.raises(InputError, match="wider than"):
        asked(session, "set", key="size", value="2000x200")
    assert "Only email" in asked(session, "set", key="size", value="300x100")
    session.save()
    assert sizes() == ["300x100", readme, "728x90"]


def test_messages_name_files_as_the_preset_does():
    Path("work").mkdir()
    Path("work/a.toml").write_text('scene = "still"\nsize = "96x54"\nbackground = "black"')
    session = Session(str(Path("work/a.toml").resolve()))
    upload(session, "logo", "ours.svg", Path(svg('<circle cx="20" cy="20" r="9.25"/>')).read_bytes())
    [notice] = state_of(session)["notices"]
    assert notice.startswith("ours.svg ")
    assert without_folders(session, f"{Path(UNWRITTEN)}.gif: too large") == "the picture: too large"


def test_brand_and_style_files_are_followed_on_disk():
    style = run("styles", "poster").stdout
    Path("ours.toml").write_text(style)
    Path("_brand.yml").write_text(brand := 'logo: mark.svg\ncolor:\n  primary: "#0000ff"\n')
    svg(DISC, "mark.svg")
    session = session_of('scene = "still"\nsize = "160x90"\nheadline = "Go"\nstyle = "ours.toml"\nbrand = "_brand.yml"')
    assert state_of(session)["fromBrand"] == {"logo": "mark.svg"}
    for name, text, is_wrong in (
        ("_brand.yml", "color: [", True),
        ("_brand.yml", brand.replace("#0000ff", "#cc0000"), False),
        ("ours.toml", style + "\nnonsense = [", True),
        ("ours.toml", run("styles", "glow").stdout, False),
        ("_brand.yml", brand.replace("mark.svg", "next.svg"), True),
        ("next.svg", Path("mark.svg").read_text().replace("blue", "gold"), False),
    ):
        before = session.frame(0)
        Path(name).write_text(text)
        assert session.follow_disk(), name
        assert bool(session.error) == (session.frame(0) == before) == is_wrong, text

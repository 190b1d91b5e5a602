import re
import socket
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import iorender
from tests.support import ffmpeg, listing, refusal, run, samples

RATE = 48_000
TINY = ("--size", "32x18", "--fps", 5)


def track(name="track.wav", notes=(400, 600, 800, 1000), level=0.3, before=0, after=0):
    """A note a second, between silences."""
    tones = [np.sin(np.arange(RATE) * (2 * np.pi * hertz / RATE)) * level for hertz in notes]
    return saved(name, np.concatenate([np.zeros(before * RATE), *tones, np.zeros(after * RATE)]))


def saved(name, sound):
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound * 32767).astype("<i2").tobytes())
    return name


def heard(preset="still", output="x.wav", **settings):
    iorender.render(preset, output, size="32x18", fps=5, **settings)
    return samples(output)


def notes(sound):
    return [np.abs(np.fft.rfft(second)).argmax() for second in sound[: len(sound) // RATE * RATE].reshape(-1, RATE)]


def test_a_track_starts_where_asked_is_cut_to_fit_and_fades_out():
    sound = heard(music=track(), music_start="0:01", duration=2)
    assert len(sound) == 2 * RATE
    assert notes(sound) == [600, 800]
    assert np.abs(sound[-480:]).max() < 0.01 * np.abs(sound).max()


def test_a_short_track_loops_without_its_closing_silence_or_a_click():
    sound = heard(music=track(notes=(400, 600.3), after=2), duration=5)
    assert notes(sound) == [400, 600, 400, 600, 400]
    assert np.abs(np.diff(sound)).max() < 0.1 * np.abs(sound).max()


def test_a_storys_track_loops_on_the_beat():
    uneven = saved("loop.wav", np.sin(np.arange(RATE * 11 // 10) * 0.1) * (np.arange(RATE * 11 // 10) < RATE // 4) / 3)
    sound = heard(music=uneven, bpm=120, shots=[{"headline": "A", "duration": 1}, {"headline": "B", "duration": 2}])
    assert [np.abs(part).max() > 0.01 for part in sound.reshape(12, -1)[:, 480:-480]] == [True, False, False, False] * 3


@pytest.mark.parametrize(("level", "output"), [(0.01, "x.mp4"), (1, "x.webm")])
def test_the_finished_file_has_a_usual_loudness_and_does_not_clip(level, output):
    time = np.arange(2 * RATE) / RATE
    drums = np.sin(2 * np.pi * 70 * time) * np.exp(-25 * (time % 0.5)) * 0.9 + np.sin(2 * np.pi * 500 * time) * 0.1
    heard(output=output, music=saved("drums.wav", drums * level), duration=2)
    report = ffmpeg("-i", output, "-af", "ebur128=peak=true", "-f", "null", "-").stderr.decode()
    assert float(re.findall(r"I: +(\S+)", report)[-1]) == pytest.approx(-16, abs=1)
    assert float(re.findall(r"Peak: +(\S+)", report)[-1]) < -1
    assert " 5 fps, 5 tbr" in report


def test_the_scenes_sound_is_mixed_in_only_if_asked_for():
    job = {"music": track(notes=[3000] * 2), "duration": 2, "tap": {"taps": [{"time": 0.5, "part": "O"}]}}
    alone, mixed = (np.abs(np.fft.rfft(heard("tap", sound=sound, **job)[:RATE])) for sound in (False, True))
    assert mixed[:2000].max() > 50 * alone[:2000].max()
    assert mixed[3000] > alone[3000] / 3


def test_the_bytes_follow_the_sound_alone_and_not_its_name_tags_or_cover():
    Image.new("RGB", (16, 16), "red").save("cover.png")
    tags = ["-metadata", "title=Private\n[in#0] partial file"]
    ffmpeg(
        "-i", track(), "-i", "cover.png", "-map", "0", "-map", "1", "-disposition:v", "attached_pic", *tags, "a.flac"
    )
    Path("a.flac").rename("-http:100%d é.txt")
    for music, output in (("track.wav", "a.mp4"), ("-http:100%d é.txt", "b.mp4")):
        run("still", *TINY, "--duration", 1, f"--music={music}", "-o", output)
    assert Path("a.mp4").read_bytes() == Path("b.mp4").read_bytes()


def test_a_silent_format_and_a_slow_start_get_a_notice():
    job = ("still", *TINY, "--duration", 1, "--music", track(before=2))
    said = run(*job, "-o", "x.gif", "-o", "x.mov", "--poster", "x.png").stderr
    assert re.findall(r"note: ([^,;]+)", said) == [".gif holds no sound", "track.wav is silent until 2.0 s"]


def test_a_target_that_takes_no_sound_is_left_silent():
    said = run("still", "--duration", 0.1, "--music", track(), "--for", "telegram-sticker", "-o", "x.webm").stderr
    assert "left silent" in said


@pytest.mark.parametrize("ending", ["mp3", "m4a", "flac", "wav", "ogg", "opus"])
def test_a_track_that_is_cut_short_is_refused_before_rendering(ending):
    ffmpeg("-i", track(), whole := Path(f"whole.{ending}"))
    assert heard(music=whole, duration=1).any()
    Path("cut").write_bytes(whole.read_bytes()[: whole.stat().st_size // 8 * 4])
    assert "cut is damaged:" in refusal("still", "--music", "cut", "-o", "x.mp4")
    assert not Path("x.mp4").exists()


def test_lyrics_after_an_mp3_and_a_wav_with_no_length_are_not_damage():
    mp3, wav = (ffmpeg("-i", track(), "-f", format, "-").stdout for format in ("mp3", "wav"))
    for content in (mp3 + b"LYRICSBEGIN" + b"la " * 500, wav):
        Path("track").write_bytes(content)
        assert notes(heard(music="track", duration=1)) == [400]


def test_a_track_with_nothing_to_play_is_refused():
    assert "is silent" in refusal("still", "--music", track(level=0), "-o", "x.mp4")
    assert "over before 9 s" in refusal("still", "--music", track(), "--music-start", 9, "-o", "x.mp4")
    Image.new("RGB", (16, 16)).save("cover.png")
    assert "has no sound" in refusal("still", "--music", "cover.png", "-o", "x.mp4")
    with Path("huge.wav").open("wb") as file:
        file.truncate(500_000_001)
    assert "the limit for music is 500 MB" in refusal("still", "--music", "huge.wav", "-o", "x.mp4")
    assert "is an input" in refusal("still", "--music", "track.wav", "-o", "track.wav")


def test_a_playlist_leads_to_no_other_file_or_address():
    other = Path(track()).absolute()
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}/track.wav"
        stream = "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n{}\n#EXT-X-ENDLIST\n"
        lists = [stream.format(other), stream.format(address), "ffconcat version 1.0\nfile track.wav\n"]
        for text in lists:
            Path("list.m3u8").write_text(text)
            assert "not a playlist" in refusal("still", "--music", "list.m3u8", "-o", "x.mp4")
        with pytest.raises(BlockingIOError):
            server.accept()


def test_fx_mixes_music_with_its_sources_sound():
    ffmpeg("-f", "lavfi", "-i", "color=s=32x18:r=5:d=1", "-i", track("talk.wav", [300]), "in.mp4")
    run("fx", "in.mp4", "--mode", "home", "--music", track(), "-o", "x.wav")
    spectrum = np.abs(np.fft.rfft(samples("x.wav")[:RATE]))
    assert min(spectrum[[300, 400]]) > 0.2 * spectrum.max()


def test_a_batch_job_is_stale_when_its_track_changes():
    Path("ads").mkdir()
    job = 'preset = "still"\nsize = "32x18"\nduration = 0.5\nmusic = "track.wav"\noutput = "x.wav"'
    Path("ads/batch.toml").write_text(f'out = "out"\n[[jobs]]\n{job}\n')
    track("ads/track.wav")
    run("batch", "ads/batch.toml")
    assert "x.wav" in listing("ads/out")
    run("batch", "ads/batch.toml", "--check")
    track("ads/track.wav", [500])
    assert "its music changed" in run("batch", "ads/batch.toml", "--check", status=1).output

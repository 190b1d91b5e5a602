from fractions import Fraction
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from iorender.rendering.story.timing import reading_seconds, shot_lengths

SECONDS = st.integers(1, 200).map(lambda tenths: Fraction(tenths, 10))
SHOTS = st.lists(st.tuples(SECONDS, st.booleans()), min_size=1, max_size=12)
BEATS = st.integers(20, 400).map(lambda bpm: Fraction(60, bpm))


@given(SHOTS, SECONDS, st.none() | BEATS)
def test_a_whole_length_is_met_exactly_and_no_shot_is_lost(shots, total, beat):
    lengths = shot_lengths(*zip(*shots, strict=True), total, beat)
    assert (sum(lengths), len(lengths)) == (total, len(shots))
    assert min(lengths) > 0
    if beat and total >= beat * len(shots):
        assert all(cut % beat == 0 for cut in accumulate(lengths[:-1]))


@given(SHOTS, BEATS)
def test_shots_end_on_beats_within_one_of_their_own_length(shots, beat):
    lengths = shot_lengths(*zip(*shots, strict=True), None, beat)
    for length, (wanted, is_given) in zip(lengths, shots, strict=True):
        assert length % beat == 0 < length
        assert -beat / (2 if is_given else 4) <= length - wanted < beat


@given(SHOTS, SECONDS)
def test_a_longer_whole_leaves_given_lengths_alone(shots, more):
    wanted, is_given = zip(*shots, (Fraction(2), False), strict=True)
    lengths = shot_lengths(wanted, is_given, sum(wanted) + more, None)
    for length, own, given_by_user in zip(lengths, wanted, is_given, strict=True):
        assert length == own if given_by_user else length > own


def test_reading_time_follows_what_is_said_in_any_script():
    assert reading_seconds([]) == 0 < reading_seconds(["Go"]) < reading_seconds(["Go", "now"])
    assert reading_seconds(["新しい時代へ"]) > reading_seconds(["Sixsix"])
    assert reading_seconds(["cafe\N{COMBINING ACUTE ACCENT}"]) == reading_seconds(["café"])

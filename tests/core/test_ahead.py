import threading
from pathlib import Path

import pytest

import iorender
from iorender.core import ahead as module
from iorender.core.ahead import AHEAD, ahead


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(module, "WORTH_A_THREAD", -1)
    monkeypatch.setattr(module, "cores", lambda: 2)


def test_items_come_in_order_from_another_thread_and_never_far_ahead(at_once):
    makers = []

    def numbers():
        for number in range(30):
            makers.append(threading.current_thread())
            yield number

    leads = {number: len(makers) - number for number in ahead(numbers(), 30)}
    assert list(leads) == list(range(30))
    assert max(leads.values()) <= AHEAD + 1
    assert threading.current_thread() not in makers[1:]


@pytest.mark.parametrize(("count", "here"), [(20, 20), (100, 4)])
def test_a_thread_takes_over_early_but_only_if_much_work_is_left(monkeypatch, count, here):
    makers = []
    monkeypatch.setattr(module, "cores", lambda: 2)
    monkeypatch.setattr(module.time, "thread_time", lambda: 0.04 * len(makers))
    list(ahead((makers.append(threading.current_thread()) for _ in range(count)), count))
    assert (len(makers), makers.count(threading.current_thread())) == (count, here)


def test_an_error_comes_after_the_items_before_it(at_once):
    seen = []
    with pytest.raises(ZeroDivisionError):
        seen.extend(ahead((6 // number for number in (6, 3, 2, 0, 1)), 5))
    assert seen == [1, 2, 3]


def test_a_file_has_the_same_bytes_on_one_core_and_two(at_once, monkeypatch):
    iorender.render("metaball", "two.gif", size="160x90", duration=1)
    monkeypatch.setattr(module, "cores", lambda: 1)
    iorender.render("metaball", "one.gif", size="160x90", duration=1)
    assert Path("one.gif").read_bytes() == Path("two.gif").read_bytes()

import _thread
import copy
import gc
import pickle
import random
import signal
import threading

import pytest

from w2vlib.support import memory
from w2vlib.support.frozen import Index, Words
from w2vlib.support.waiting import shielded


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_vocabulary_and_its_copies_refuse_every_change(clone):
    words, index = clone(Words("cab")), clone(Index("cab"))
    for change in (
        words.sort,
        words.reverse,
        words.pop,
        lambda: random.shuffle(words),
        lambda: words.__iadd__(["d"]),
        lambda: index.update(a=0),
        lambda: index.__setitem__("d", 3),
    ):
        with pytest.raises(TypeError, match="cannot be changed"):
            change()
    assert (words, index) == (["c", "a", "b"], {"c": 0, "a": 1, "b": 2})


def test_an_unknown_word_lists_a_small_vocabulary_and_close_spellings_in_a_large_one():
    with pytest.raises(KeyError, match="'cow' is not among these 2 words: cat, dog"):
        Index(["cat", "dog"])["cow"]
    with pytest.raises(KeyError, match="did you mean 'otter'"):
        Index(["otter", *map(str, range(50))])["oter"]


@pytest.mark.parametrize(
    "line, file",
    [
        ("0::/hub/user", "hub/user/memory.max"),
        ("0::/hub/user", "hub/memory.max"),
        ("0::/", "memory.max"),
        ("4:memory:/seen/from/outside", "memory/memory.limit_in_bytes"),
    ],
)
def test_a_containers_limit_is_honoured(tmp_path, monkeypatch, line, file):
    monkeypatch.setattr(memory, "GROUPS", tmp_path)
    monkeypatch.setattr(memory, "OWN_GROUPS", tmp_path / "own")
    (tmp_path / "own").write_text(f"5:cpu:/\n{line}\n")
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text("max\n")
    memory.check_memory(600_000_000, "this", "ask for less")
    (tmp_path / file).write_text("500000000\n")
    with pytest.raises(ValueError, match="0.6 GB.*0.5 GB here: ask for less"):
        memory.check_memory(600_000_000, "this", "ask for less")


@pytest.mark.parametrize("collecting", [True, False])
def test_garbage_collection_is_left_as_it_was_found(collecting):
    gc.enable() if collecting else gc.disable()
    try:
        threads = shielded(lambda: [threading.current_thread()])
        threads[0].join(30)
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


def test_an_interrupt_ends_the_wait_and_not_the_work():
    released, finished = threading.Event(), threading.Event()

    def work():
        _thread.interrupt_main()
        released.wait(30)
        finished.set()

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job has none
    try:
        with pytest.raises(KeyboardInterrupt):
            shielded(work)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert not finished.is_set()
    released.set()
    assert finished.wait(30)

"""The GIL, Ctrl-C, callbacks, and a maze that is shared."""

import io
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from tqdm import tqdm

import mazeway

NO_LIMIT = {"time_limit": None}


class Enough(Exception):
    pass


def endless_batch():
    maze = mazeway.Maze(open=np.ones((500, 500)), turn_cost=1)
    pairs = np.tile([0, 0, 499, 499], (2 * 10**6, 1))
    return lambda: maze.batch(pairs, **NO_LIMIT)


# Each gives a call that would run for minutes or more.
ENDLESS = {
    "count": lambda hall: lambda: hall.count(**NO_LIMIT),
    "routes": lambda hall: lambda: sum(1 for _ in hall.routes(**NO_LIMIT)),
    "sample": lambda hall: lambda: list(hall.sample(**NO_LIMIT)),
    "batch": lambda _: endless_batch(),
    "generate": lambda _: lambda: mazeway.generate("tempter", 30, 30, cases=10**6, seed=1),
}


@pytest.fixture
def interruptible():
    """A shell's background job, such as a CI run, begins with Ctrl-C ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c(hall, name, interruptible):
    """The signal comes from a Python thread, which can run only if the GIL is released."""
    call = ENDLESS[name](hall)
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    timer.join()
    assert hall.shortest().moves == 34


def test_an_exception_from_progress_ends_the_search(hall):
    def stop(progress):
        assert isinstance(progress, mazeway.Progress)
        raise Enough

    for call in [
        lambda: hall.count(progress=stop, **NO_LIMIT),
        lambda: next(hall.sample(progress=stop, **NO_LIMIT)),
        lambda: hall.batch([(0, 0, 1, 1)], progress=stop),
        lambda: mazeway.generate("numbrix", 20, 20, seed=1, progress=stop),
    ]:
        with pytest.raises(Enough):
            call()


def test_an_interrupted_sample_goes_on_as_it_would_have(room):
    exceptions = [Enough]

    def stop_once(_):
        if exceptions:
            raise exceptions.pop()

    routes = room.sample(5, (0, 0), (3, 4), seed=1, progress=stop_once)
    with pytest.raises(Enough):
        next(routes)
    assert list(routes) == list(room.sample(5, (0, 0), (3, 4), seed=1))


def test_tqdm(room):
    maze = mazeway.Maze(open=np.ones((8, 8)))
    with tqdm(file=io.StringIO()) as bar:
        maze.batch([(0, 0, 7, 7)] * 100, progress=bar)
        assert (bar.n, bar.total) == (100, 100)
    with tqdm(file=io.StringIO()) as bar:
        moves = mazeway.generate("random", 15, 15, seed=1).longest(progress=bar).moves
        assert bar.postfix == f"best {moves}, at most {moves}"
    with tqdm(total=1, file=io.StringIO()) as bar:
        maze.count((0, 0), (7, 7), progress=lambda it: bar.update((it.done or 0) - bar.n))
        assert bar.n > 0
    with tqdm(disable=True) as bar:
        assert mazeway.generate("random", 15, 15, seed=1).longest(progress=bar)


def test_a_callback_may_ask_and_change_the_same_maze():
    maze, seen = mazeway.Maze(open=np.ones((7, 7))), []

    def meddle(_):
        maze.set_wall((0, 1))
        seen.append(maze.shortest((0, 0), (0, 2)).moves)

    # OEIS A007764: the search keeps the maze that it began with.
    assert maze.count((0, 0), (6, 6), progress=meddle).count == 575780564
    assert set(seen) == {4} and maze.count((0, 0), (6, 6)).count < 575780564


def test_an_iterator_refuses_to_be_entered_twice(room):
    routes = room.sample(1, (0, 0), (3, 4), progress=lambda _: next(routes))
    with pytest.raises(ValueError, match="already running"):
        next(routes)


def test_a_wall_may_change_while_another_thread_searches(hall):
    has_begun, is_changed = threading.Event(), threading.Event()

    def watch(_):
        has_begun.set()
        if is_changed.is_set():
            raise Enough

    with ThreadPoolExecutor() as pool:
        search = pool.submit(hall.count, progress=watch)
        assert has_begun.wait(60)
        hall.set_wall((0, 1))
        assert hall.shortest(goal=(0, 2)).moves == 4
        is_changed.set()
        assert isinstance(search.exception(), Enough)
    assert hall.shortest(goal=(0, 2)).moves == 4


def test_threads_each_see_their_own_changes():
    """Each thread has a door in a wall of its own, in one maze."""
    walls = np.zeros((16, 40), bool)
    walls[3::4] = walls[1::4, 1:] = True
    maze = mazeway.Maze(walls=walls)

    def use_door(row):
        for turn in range(400):
            is_shut = turn % 2 == 0
            maze.set_wall((row + 1, 39), is_shut)
            expected = 80 if is_shut else 2
            assert maze.shortest((row, 39), (row + 2, 39)).moves == expected
            assert maze.distances((row, 39))[row + 2, 39] == expected

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(use_door, range(0, 16, 4)))

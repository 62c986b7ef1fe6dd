import compileall
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.helpers import ROOT, SAMPLES, Moth
from tests.support.scratch import keep_scratch_files_in_memory
from tests.support.seeded import seed_dice
from tests.support.serving import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support.given")
seed_dice()  # For fixtures that outlive a test.
keep_scratch_files_in_memory()

ON_A_REAL_SERVER = (
    "test_evening.py",
    "test_web_remote.py",
    "test_web_swapped.py",
    "test_web_waiting.py",
    "test_a_dropped_request_prints_nothing",
    "test_a_port_in_use_is_named",
    "test_a_request_retried_after_a_restart_stores_nothing",
    "test_it_closes_quietly_with_pages_open",
    "test_only_share_leaves_loopback_and_it_warns",
)
"""Files and tests that are about the server's process or its socket. A browser gets one too."""


def pytest_collection_modifyitems(items):
    # A long test that started last would leave the other cores idle.
    items.sort(key=lambda item: item.get_closest_marker("long") is None)
    for item in items:
        if os.name != "posix" and item.get_closest_marker("posix"):
            item.add_marker(pytest.mark.skip(reason="needs POSIX"))


def pytest_sessionstart():
    """Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile it all again."""
    for package in ("ledger", "projections", "cli"):
        compileall.compile_dir(ROOT / package, quiet=2)


@pytest.fixture(autouse=True)
def _seeded_dice():
    """Each test gets the same dice, whichever ran before it. A forked writer inherits them."""
    seed_dice()


@pytest.fixture(autouse=True)
def _server_in_process(request, monkeypatch):
    listed = any(name in request.node.nodeid for name in ON_A_REAL_SERVER)
    real = listed or "browser" in request.fixturenames
    monkeypatch.setattr("tests.support.serving.IN_PROCESS", not real)


@pytest.fixture
def moth(tmp_path, tmp_path_factory, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MOTH_LEDGER", raising=False)
    monkeypatch.setenv("MOTH_USER", "gm")
    monkeypatch.setenv("MOTH_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("MOTH_DEBUG", "1")
    yield Moth(tmp_path)
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def ana(moth):
    """A campaign in which Ana (@2) has just joined, with one die."""
    moth.play("""
        init Test
        join Ana --player Pat --moment "Rang the bell"
    """)
    return moth


@pytest.fixture
def duo(moth):
    """Pat plays Ana (@2) and Sam plays Bo (@3), in both games."""
    moth.play("""
        init Test
        join Ana --player Pat --moment "Rang the bell" --skill climbing --tokens 1
        join Bo --player Sam --moment "Left home" --skill cooking
    """)
    return moth


@pytest.fixture
def ferry(moth):
    """The sample campaign. Inés (@3) misses at @11, dies at @13 and is reborn at @14."""
    moth("play", SAMPLES / "journal.moth")
    return moth


@pytest.fixture
def party(moth):
    """Riya (@2), William (@3) and Bo (@4), who play D6 Tokens."""
    moth.play("""
        init Test
        join Riya --archetype ranger --skill acrobatics --skill hunting --tokens 4 --moment Fled
        join William --archetype wizard --skill alchemy --tokens 1
        join Bo --tokens 2
    """)
    return moth


@pytest.fixture
def table(moth):
    """A web table. Pat plays Ana (@2) and Sam plays Bo (@3), in both games."""
    moth.play("""
        init Test
        join Ana --player Pat --moment "Rang the bell" --skill climbing
        join Bo --player Sam --moment "Left home" --skill cooking
    """)
    with serving() as served:
        yield served

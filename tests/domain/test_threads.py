"""Threads that share one campaign take turns."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from random import Random

import pytest

from ledger import Batch, Campaign, Join, Move, Note, Refusal, Undo
from projections import audit, timeline
from tests.support.helpers import environment

PATIENCE = 60
"""Seconds, after which a thread is taken to hang."""


@pytest.fixture
def campaign(tmp_path):
    made = Campaign.create(tmp_path / "test.db", "Test", by="Noor", chance=Random(1))
    made.execute(Join("Wren", moment="Cut the rope"))
    yield made
    made.close()


def play_and_read(campaign, name):
    for turn in range(12):
        stored = campaign.execute(Note(f"{name} {turn}", about="Wren"), request=f"{name} {turn}")
        campaign.preview(Undo(stored.number))
        for history in (stored.history, campaign.history().at(stored.number, corrected=True)):
            assert history.entry(stored.number).event.text == f"{name} {turn}"
            timeline(history, "Wren")
        if turn % 4 == 3:
            campaign.execute(Move(stored.number, after=2), confirmed=True)


def four_threads(path):
    sys.setswitchinterval(1e-5)
    with Campaign.open(path) as campaign, ThreadPoolExecutor(4) as pool:
        list(pool.map(play_and_read, [campaign] * 4, "ABCD"))


def test_four_threads_play_and_read_and_every_command_is_stored_once(campaign):
    # In a process of its own, since the failure is a crash or a deadlock.
    program = f"import sys, {__name__} as test; test.four_threads(sys.argv[1])"
    subprocess.run(
        [sys.executable, "-c", program, campaign.path],
        cwd=Path(__file__).parents[2],
        env=environment(),
        check=True,
        timeout=PATIENCE,
    )
    assert campaign.history().head == 2 + 4 * (12 + 3)
    assert audit(campaign.path).intact


@pytest.mark.parametrize("other", ["read", "close"])
def test_another_thread_waits_while_rows_are_not_yet_committed(campaign, other):
    held = campaign.history()
    work = {"read": lambda: held.store.entry(3), "close": campaign.close}[other]
    waiting = []

    def interrupt():
        waiting.append(pool.submit(work))
        wait(waiting, timeout=0.1)
        assert campaign.store.head() == 3
        raise KeyboardInterrupt

    campaign.before_commit = interrupt
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        campaign.execute(Note("Never stored"))
    assert waiting[0].result() is None


def test_a_reader_that_waits_for_its_turn_holds_nothing_that_the_writer_needs(campaign):
    held, done = campaign.history().at(2), []
    reader = threading.Thread(target=lambda: done.append(held.moves), daemon=True)
    bystander = threading.Thread(target=lambda: done.append(elsewhere.moves), daemon=True)

    def meanwhile(_):
        reader.start()
        reader.join(0.1)
        bystander.start()
        bystander.join(PATIENCE / 10)
        assert done == [{}]

    with Campaign.open(campaign.path) as second:
        elsewhere = second.history().at(2)
        campaign.execute(Note("Wind"), precondition=meanwhile)
    reader.join()


def test_asking_for_the_history_during_a_command_keeps_it_all_or_nothing(campaign):
    def refuse():
        raise Refusal("No.", "Stop.")

    campaign.before_commit = refuse
    with pytest.raises(Refusal, match="No"):
        campaign.execute(Batch(lambda draft: draft.execute(Note(str(campaign.history().head)))))
    assert campaign.history().head == 2

"""The prompt and the web table, each against the same roll given in the shell."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx
import pexpect

from ledger.campaign import Campaign
from tests.benchmarks.measuring import DECADE, MOTH, Figure, against, moth, seconds, working_copy
from tests.support.serving import Guest, serving

CLIENTS, ROLLS, AUDITS = 20, 40, 120


def answer_questions(child, quiet):
    """The prompt asks where the cursor is, and whether a miss kills."""
    has_answered = False
    while asked := child.expect_exact([pexpect.TIMEOUT, "\x1b[6n", "[y/N]"], timeout=quiet):
        if asked == 1:
            child.send("\x1b[1;1R")
        elif not has_answered:  # It draws the question again with its answer.
            child.send("\r")
            has_answered = True


def prompt(path, character, dice="--dice 6 --as-played"):
    """From the Enter key until the answer is on a pseudo-terminal."""
    arguments = ["--ledger", str(path), "play"]
    child = pexpect.spawn(MOTH, arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8")
    child.delaybeforesend = child.delayafterread = None
    times = []
    for number in range(ROLLS):
        answer_questions(child, quiet=0.3 if number else 2)
        child.send(f"roll @{character.number} Leapt{number} --target 6 --all {dice}")
        child.expect_exact(dice[-4:])
        time.sleep(0.1)
        start = time.perf_counter()
        child.send("\r")
        child.expect_exact("(target 6")
        times.append(time.perf_counter() - start)
    child.close(force=True)
    return median(times)


def web(path, character):
    """From sending the form until the last client has the roll. Also counts what never came."""
    heard = [{} for _ in range(CLIENTS)]
    step = threading.Barrier(CLIENTS + 1, timeout=30)

    def listen(url, mine):
        with Guest(url).listening() as messages:
            next(messages)
            step.wait()
            for message in messages:
                if f"Swam{len(mine)}x" in message["html"]:
                    mine[len(mine)] = time.perf_counter()
                    step.wait()

    with ThreadPoolExecutor(CLIENTS) as pool, serving("--ledger", path, command=[MOTH]) as table:
        for mine in heard:
            pool.submit(listen, table.gm.url, mine)
        step.wait()
        times = []
        for number in range(ROLLS):
            typed = {"what": f"Swam{number}x", "target": 4, "using": f"@{character.number}"}
            form = table.gm.form(f"roll-{character.number}", f"?who={character.number}", **typed)
            start = time.perf_counter()
            table.gm.http.post("", data=form, follow_redirects=False)
            try:
                step.wait()
            except threading.BrokenBarrierError:
                break
            times.append(max(mine[number] for mine in heard) - start)
    return median(times), CLIENTS * ROLLS - sum(map(len, heard))


def beside_readers(path, character):
    """The GM's roll while a player's audit pages are being made, and with nobody reading."""
    with (
        ThreadPoolExecutor(AUDITS) as pool,
        serving("--ledger", path, "--player", "Reader", command=[MOTH]) as table,
        httpx.Client(limits=httpx.Limits(), trust_env=False, timeout=600) as reader,
    ):

        def roll():
            typed = {"what": "Swam", "target": 4, "using": f"@{character.number}"}
            form = table.gm.form(f"roll-{character.number}", f"?who={character.number}", **typed)
            start = time.perf_counter()
            answer = table.gm.http.post("", data=form, follow_redirects=False)
            assert answer.status_code == 303
            return time.perf_counter() - start

        alone = median(roll() for _ in range(9))
        for number in range(AUDITS):
            pool.submit(reader.get, f"{table.players['Reader'].url}audit?who={number}")
        time.sleep(0.3)
        beside = median(roll() for _ in range(9))
        pool.shutdown()
    return beside, alone


def figures():
    with (
        working_copy(DECADE) as path,
        TemporaryDirectory() as home,
        patch.dict(os.environ, MOTH_HOME=home),
    ):
        with closing(Campaign.open(path)) as campaign:
            party = campaign.history().table.party
            character = next(each for each in party if each.defining and each.alive)
        roll = moth(path, "roll", f"@{character.number}", "Leapt", "--target", 4, "--all")
        shell = median(seconds(roll) for _ in range(15))
        pushed, lost = web(path, character)
        typed = prompt(path, character)
        beside, alone = beside_readers(path, character)
    measure = f"A roll at the prompt, against the shell, at {DECADE:,}"
    yield Figure(measure, typed / shell, "at most", 0.1, against(typed, shell))
    measure = f"A roll reaching {CLIENTS} web clients, against the shell, at {DECADE:,}"
    yield Figure(measure, pushed / shell, "at most", 0.33, against(pushed, shell))
    yield Figure(f"Updates lost, of {CLIENTS * ROLLS}", lost, "at most", 0, "")
    measure = f"A web roll beside {AUDITS} audit pages, against one alone, at {DECADE:,}"
    yield Figure(measure, beside / alone, "at most", 5, against(beside, alone))

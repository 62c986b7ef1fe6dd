"""Sealed ledgers for tests, and the arithmetic of docs/format.md in code of our own."""

import hashlib
import hmac
import json
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tests.support.helpers import bodies

SECRET = bytes(range(32))
ANCHOR = "0941efbe0559aba276cb23d0064518639a79d628d953948c4e29668dca3a475c"
ROLL = "roll Ana Leapt --target 4"
DEATH = "die Ana Fell --story"


@cache
def _links():
    links = [SECRET]
    while len(links) <= 10_000:
        links.append(hashlib.sha256(links[-1]).digest())
    return links[::-1]


def faces(link, word, count):
    messages = (f"{block}:{word}".encode() for block in range(count))
    stream = b"".join(hmac.digest(bytes.fromhex(link), each, "sha256") for each in messages)
    return [byte % 6 + 1 for byte in stream if byte < 252][:count]


def thrown(index, word="", count=1):
    """Stored dice under `SECRET`, as whoever holds it could make them."""
    link = _links()[index].hex()
    proof = {"anchor": ANCHOR, "index": index, "link": link, "word": word}
    return {"faces": faces(link, word, count), "source": "rolled", "proof": proof}


def seal_with_the_known_secret(moth):
    with patch(
        "ledger.sealing.secret_files.secrets", SimpleNamespace(token_bytes=lambda _: SECRET)
    ):
        return moth.json("seal")


@contextmanager
def on_machine(home):
    with patch.dict(os.environ, MOTH_HOME=str(home)):
        yield


def secret_file():
    return Path(os.environ["MOTH_HOME"]) / "seals" / f"{ANCHOR}.json"


def spent():
    return json.loads(secret_file().read_text())["spent"]


def set_spent(count):
    secret_file().write_text(json.dumps({"secret": SECRET.hex(), "spent": count}))


def sides_of(event):
    """The dice of a stored throw or correction, by side."""
    facts = event["facts"].get("play", event["facts"])
    facts = facts.get("facts", facts)
    sides = {side: facts.get(side) for side in ("dice", "gm_dice")}
    return {side: dice for side, dice in sides.items() if isinstance(dice, dict)}


def proofs(path):
    """In stored order, with those that corrections repeat."""
    sides = (dice for event in bodies(path) for dice in sides_of(event).values())
    return [dice["proof"] for dice in sides if "proof" in dice]


def naive_seals(events):
    """For honest play in one copy: each seal's number, and its throws, words and typed throws."""
    seals, seen, link = [], [], None
    for event in events:
        if event["type"] == "seal":
            seals.append({"number": event["number"], "throws": 0, "with_word": 0, "entered": 0})
            link = event["facts"]["anchor"]
        play = event["facts"]["target"] if event["type"] == "correct" else event["number"]
        for side, dice in sides_of(event).items():
            throw = (play, side, dice["faces"], dice["source"], dice.get("proof"))
            is_new = throw not in seen
            seen.append(throw)
            if not (is_new and seals and dice["faces"]):
                continue
            if dice["source"] != "rolled":
                seals[-1]["entered"] += 1
                continue
            proof = dice["proof"]
            assert hashlib.sha256(bytes.fromhex(proof["link"])).hexdigest() == link
            link = proof["link"]
            assert dice["faces"] == faces(link, proof["word"], len(dice["faces"]))
            seals[-1]["throws"] += 1
            seals[-1]["with_word"] += bool(proof["word"])
    return seals


def indexes(path):
    return [proof["index"] for proof in proofs(path)]


def listed(moth, *more):
    """For each seal, what is missing and what is irregular. None of it may fail the audit."""
    audit = moth.json("audit --strict", *more)
    assert (audit["intact"], audit["problems"]) == (True, [])
    return [
        (seal["missing"], [(each["number"], each["why"]) for each in seal["irregular"]])
        for seal in audit["seals"]
    ]

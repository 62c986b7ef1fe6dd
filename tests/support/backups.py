"""A backup taken apart and put together again, as a cheat with a script would."""

import hashlib
import json


def spelled(event):
    return event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)


def lines_of(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def apart(backup):
    """The events' bodies as text, and the originals' rows."""
    header, *rows = map(json.loads, backup.splitlines())
    return [row["body"] for row in rows[: header["events"]]], rows[header["events"] :]


def rechained(bodies, originals=()):
    """A body that is given as text keeps its bytes."""
    rows, digest = [], "0" * 64
    for number, body in enumerate(map(spelled, bodies), 1):
        digest = hashlib.sha256((digest + body).encode()).hexdigest()
        kind = json.loads(body)["type"]
        rows.append({"number": number, "type": kind, "body": body, "hash": digest})
    header = {"format": "deathshead-backup", "version": 2, "events": len(rows), "hash": digest}
    return lines_of([header, *rows, *originals])


def receipt_in(backup, number):
    rows = backup.splitlines()
    identity = json.loads(json.loads(rows[1])["body"])["facts"]["identity"]
    return f"moth:{identity[:8]}:{number}:{json.loads(rows[number])['hash'][:32]}"

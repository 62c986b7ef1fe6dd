"""The layout of a ledger file, and the guards that keep it append-only."""

from hashlib import sha256

from sqlite_utils import Database

from ledger.storage.views import RELEASED, VIEWS

APPLICATION_ID = 0x4D4F5448  # "MOTH"

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'The ledger only grows: use moth undo or moth correct.'); END"

# The audit compares these texts with the file's, so they are part of the format.
GUARDS = {
    "events_no_update": f"CREATE TRIGGER events_no_update BEFORE UPDATE ON events {_REFUSE}",
    "events_no_delete": f"CREATE TRIGGER events_no_delete BEFORE DELETE ON events {_REFUSE}",
    # INSERT OR REPLACE passes the other two. `number` is the only unique column.
    "events_in_order": (
        "CREATE TRIGGER events_in_order BEFORE INSERT ON events "
        f"WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM events) {_REFUSE}"
    ),
}


def create(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")
    columns = {"number": int, "type": str, "body": str, "hash": str}
    db.create_table("events", columns, pk="number", not_null={"type", "body", "hash"})
    derive(db)


def derive(db: Database) -> None:
    """Make, or make again, everything in the file that is not an event."""
    for trigger in db.triggers:
        db.execute('DROP TRIGGER "{}"'.format(trigger.name.replace('"', '""')))
    for guard in GUARDS.values():
        db.execute(guard)
    # Every command needs the moves, and must not read the whole table to find that there are none.
    db.execute("DROP INDEX IF EXISTS moves")
    db.execute("CREATE INDEX moves ON events (number) WHERE type = 'move'")
    db.table("snapshot").drop(ignore=True)
    columns = {"through": int, "head": int, "seal": str, "state": bytes}
    db.create_table("snapshot", columns)
    for name, sql in VIEWS.items():
        if found := _named(db, name):
            db.execute(f"DROP {found[0]} {name}")
        db.execute(f'CREATE VIEW "{name}" AS {sql}')


def _named(db: Database, name: str) -> tuple[str, bytes] | None:
    """The type and the SQL of the view, table or index that has this name."""
    rows = db.execute(
        "SELECT type, coalesce(CAST(sql AS BLOB), x'') FROM sqlite_master "
        "WHERE name = ? COLLATE NOCASE AND type IN ('view', 'table', 'index')",
        [name],
    ).fetchall()
    return rows[0] if rows else None


def view_digest(sql: bytes) -> str:
    """A digest of a view's statement. It ignores spacing, which a dump and reload may change."""
    return sha256(b" ".join(sql.split())).hexdigest()[:32]


def view_faults(db: Database) -> list[str]:
    faults = []
    for name, digests in RELEASED.items():
        found = _named(db, name)
        if found is None or view_digest(found[1]) not in digests:
            state = "altered" if found else "missing"
            faults.append(f"Other tools would misread the file: its SQL view {name} is {state}.")
    return faults


def guard_faults(db: Database) -> list[str]:
    found = db.triggers_dict
    faults = [
        f"The file no longer refuses edits as it should: "
        f"its SQL trigger {name} is {'altered' if name in found else 'missing'}."
        for name, guard in GUARDS.items()
        if found.get(name) != guard
    ]
    return faults + [
        f"The file has a trigger of its own, {name}, which could change what is stored."
        for name in found
        if name not in GUARDS
    ]

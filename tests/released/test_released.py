"""What a release has written or promised still holds. Add to tests/released, never change it."""

import json
import re
import shutil

import pytest

import ledger
import projections
from cli.shell import registry
from ledger.storage.codec import EVENT_TYPES
from tests.support import manual
from tests.support.helpers import ROOT, SAMPLES, bodies, like
from tests.support.surface import surface

RELEASED = ROOT / "tests" / "released"
FORMAT_1 = RELEASED / "format-1"


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def keys_of(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    if not isinstance(value, dict):
        return set()
    named = {path + key: item for key, item in value.items() if not key.isdecimal()}
    return set(named).union(*(keys_of(item, f"{key}.") for key, item in named.items()))


@pytest.fixture
def old(moth):
    shutil.copy(FORMAT_1 / "ledger.db", moth.path)
    return moth


def assert_whole(moth):
    sheets = read(FORMAT_1 / "sheets.json")
    assert like(moth.json("sheet"), sheets) == sheets
    audit = moth.json("audit --receipt", (FORMAT_1 / "receipt.txt").read_text())
    assert (audit["intact"], audit["events"], audit["disputes"]) == (True, 38, [14])
    assert moth.down() == [16]
    assert moth.json("redo --yes")["returns"] == [16]


def test_a_ledger_of_format_1_opens_whole(old):
    assert_whole(old)
    assert bodies(old.path)[:38] == bodies(FORMAT_1 / "ledger.db")


def test_a_backup_of_format_1_restores_whole(moth):
    moth("restore", FORMAT_1 / "backup.jsonl")
    assert_whole(moth)


@pytest.mark.parametrize("restored", [False, True])
@pytest.mark.parametrize("number", [2, 3])
def test_a_ledger_or_backup_of_a_later_format_opens_whole(moth, number, restored):
    folder = RELEASED / f"format-{number}"
    if restored:
        moth("restore", folder / "backup.jsonl")
    else:
        shutil.copy(folder / "ledger.db", moth.path)
    sheets = read(folder / "sheets.json")
    assert like(moth.json("sheet"), sheets) == sheets
    for receipt in (folder / "receipts.txt").read_text().split():
        assert moth.json("audit --receipt", receipt)["intact"]
    assert moth.json("merge", folder / "backup.jsonl")["relation"] == "same"
    moth("note Still-open")


def test_the_sealed_dice_of_format_3_are_audited_as_they_were(moth):
    shutil.copy(RELEASED / "format-3" / "ledger.db", moth.path)
    seals = read(RELEASED / "format-3" / "seals.json")
    assert like(moth.json("audit --strict")["seals"], seals) == seals


def test_every_type_of_event_is_in_a_released_ledger():
    stored = {body["type"] for path in RELEASED.glob("*/ledger.db") for body in bodies(path)}
    assert stored == set(EVENT_TYPES)


@pytest.mark.parametrize(
    ("command", "sample", "origin"),
    [
        ("play", "journal.moth", "263e0353fef181158d5a557a28b306fe"),
        ("import", "paper-log.csv", "956e2cba208096b0ed0d7360dce8045c"),
    ],
)
def test_a_file_keeps_the_fingerprint_by_which_ledgers_know_it(moth, command, sample, origin):
    if command == "import":
        moth("init Test")
    moth(command, SAMPLES / sample)
    assert [body["origin"] for body in bodies(moth.path) if "origin" in body] == [origin]


def test_no_command_or_flag_has_gone():
    for name, flags in read(RELEASED / "flags.json").items():
        assert set(flags.split()) <= registry.shape(name).flags.keys(), name


def test_no_json_key_has_gone_and_the_manual_names_only_real_ones(old):
    given = {}
    old.journal("note Rain")
    for line, keys in read(RELEASED / "keys.json").items():
        given[line] = keys_of(old.json(line))
        assert set(keys.split()) <= given[line], line
    rows = re.findall(r"(?m)^\| (`[a-z][^|]*)\| (.*)", manual.text_of("scripting.md"))
    listed = [(name, keys) for names, keys in rows for name in re.findall("`(.*?)`", names)]
    for command, described in (row for row in listed if row[0].split()[0] in registry.COMMANDS):
        if command == "repair":  # It needs damage: see test_mending.py.
            continue
        found = set().union(*(keys for line, keys in given.items() if line.startswith(command)))
        assert set(re.findall(r"`(\w+)`", described)) <= found, command


def test_no_name_parameter_or_field_of_the_python_api_has_gone():
    offered = surface()
    for name, parts in read(RELEASED / "api.json").items():
        assert offered[name].split()[: len(parts.split())] == parts.split(), name


def test_the_manual_names_the_whole_python_api():
    named = set(re.findall(r"\w+", manual.text_of("python.md")))
    assert {*ledger.__all__, *projections.__all__} <= named

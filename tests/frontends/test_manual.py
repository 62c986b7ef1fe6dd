"""The manual tells the truth: its examples run, its links lead somewhere, its lists are whole."""

import re
import subprocess
import sys

import attrs
import pytest

import ledger
from cli.listing import COMMANDS
from cli.shell import registry
from cli.spreadsheet.columns import KINDS
from ledger.model.commands import Command
from ledger.model.house import MEANINGS, HouseRules
from ledger.storage.codec import EVENT_TYPES
from projections.stories.beats import Beat
from projections.stories.lives import Life
from projections.stories.timelines import Timeline
from tests.support import manual, reference
from tests.support.helpers import ROOT, environment
from tests.support.kinds import must_list

WITH_EXAMPLES = [page for page in manual.PAGES if "```console" in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
@pytest.mark.posix
def test_the_examples_print_what_the_page_shows(moth, page):
    for command, shown, process in manual.examples(page, moth.folder):
        assert process.returncode == 0, (command, process.stderr)
        assert manual.matches(shown, process.stdout), f"$ {command}\n{process.stdout}"


@pytest.mark.kinds
def test_the_command_reference_is_current():
    assert manual.text_of("commands.md") == reference.page(), "Run `make docs`."


def test_every_command_and_flag_has_help():
    commands = list(map(registry.command, COMMANDS))
    parameters = [parameter for command in commands for parameter in command.params]
    assert [each.name for each in (*commands, *parameters) if not each.help] == []


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    inline = (child for token in manual.tokens(page) for child in token.children or ())
    links = (each.attrGet("href") or each.attrGet("src") for each in inline)
    for link in (link for link in links if link and "://" not in link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


def row_of(page, name):
    for line in manual.text_of(page).splitlines():
        if line.startswith(f"| `{name}`"):
            return line
    raise AssertionError(f"docs/{page} lacks a row for `{name}`")


@pytest.mark.kinds
def test_every_event_type_is_described_with_its_facts():
    listed = manual.text_of("format.md").partition("## Event types")[2]
    for tag, kind in EVENT_TYPES.items():
        facts = (
            f"`{fact.name}`" if fact.default is attrs.NOTHING else f"[`{fact.name}`]"
            for fact in attrs.fields(kind)
        )
        row = f"| `{tag}` | {', '.join(facts)} |"
        assert row in listed, f'"Event types" in docs/format.md needs the row {row}'


@pytest.mark.kinds
def test_every_kind_of_row_is_described_with_its_columns():
    for kind in KINDS:
        described = re.findall(r"\*\*(.*?)\*\*", row_of("spreadsheets.md", kind.name))
        assert described == list(kind.columns), (
            f"docs/spreadsheets.md needs, in bold, for `{kind.name}`: {', '.join(kind.columns)}"
        )


def public_commands():
    public = (getattr(ledger, name) for name in ledger.__all__)
    classes = (each for each in public if isinstance(each, type) and each is not Command)
    return [each for each in classes if issubclass(each, Command)]


@pytest.mark.kinds
@pytest.mark.parametrize("kind", public_commands(), ids=lambda kind: kind.__name__)
def test_every_python_command_is_described_with_its_fields(kind):
    fields_cell = row_of("python.md", kind.__name__).split(" | ")[1]
    first_sentence = fields_cell.partition(". ")[0]
    own = [field.name for field in attrs.fields(kind) if not field.kw_only]
    where = f"The row for `{kind.__name__}` in docs/python.md"
    must_list(re.findall(r"`(\w+)`", first_sentence), own, where)


def test_every_house_rule_is_described_with_its_default():
    for name in MEANINGS:
        assert row_of("rules.md", name).split(" | ")[1] == f"`{HouseRules().value(name)}`"


@pytest.mark.kinds
def test_every_field_of_a_timeline_is_described():
    fields = {field.name for kind in (Timeline, Life, Beat) for field in attrs.fields(kind)}
    lacking = fields - set(re.findall(r"`(\w+)`", manual.text_of("timeline.md")))
    assert not lacking, f"docs/timeline.md lacks {', '.join(sorted(lacking))}"


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_example_runs_as_it_stands_in_an_empty_folder(tmp_path, page):
    (block,) = (token for token in manual.tokens(ROOT / page) if token.info == "python")
    command = [sys.executable, "-c", block.content]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")

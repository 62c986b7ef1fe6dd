"""What a line at the prompt means, and what Tab and the shell offer."""

import shlex
from contextlib import closing, redirect_stdout, suppress
from io import BytesIO, TextIOWrapper

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from cli.listing import COMMANDS
from cli.main import run
from cli.parsing.words import read_journal
from cli.prompt.completing import LineCompleter
from cli.shell import registry
from cli.short_lines.grammar import understand, words_of
from cli.short_lines.guessing import likely_reading
from cli.terminal.options import Takes
from ledger.campaign import Campaign
from ledger.model.errors import Refusal
from tests.support.helpers import EXAMPLES, SAMPLES

PARTY = """
    init Test
    join "Maren Voss" --moment "Cut the ferry rope" --skill tracking
    join Inés --moment "Rang the bell"
    join William --skill alchemy
    trigger "Shared meal" --tokens 2
    roll Ines "Swam the millrace" --target 4 --dice 6
"""


@pytest.fixture
def table(moth):
    moth.play(PARTY)
    with closing(Campaign.open(moth.path)) as campaign:
        return campaign.history().table


def meaning(command, words):
    given = registry.command(command).make_context(command, words).params
    return command, {name: value for name, value in given.items() if value}


@pytest.mark.parametrize(
    ("line", "spelled_out"),
    [
        ("ines swam the race 4: 5 2", 'roll ines "swam the race" --target 4 --dice "5 2"'),
        ("ines swam 4:52", "roll ines swam --target 4 --dice 52"),
        ("ines swims 5 : 6", "roll ines swims --target 5 --dice 6"),
        ("ines swims 5 :6", "roll ines swims --target 5 --dice 6"),
        ('will "forced it": 4 1', 'challenge will "forced it" --dice "4 1"'),
        ('ines cried "run", twice 4:', """roll ines 'cried "run", twice' --target 4"""),
        ('die ines "Fell short": 2 vs 6', 'die ines "Fell short" --dice 2 --gm-dice 6'),
        ('note "a", b"', """note 'a", b'"""),
        ("note: it rains", 'note "it rains"'),
        ("rebirth ines add bell", "rebirth ines --add-to bell"),
        ("ines swam 4:", "roll ines swam --target 4"),
        ("ines swam: 5", "roll ines swam --dice 5"),
        ("maren voss hid +rope 6: 1", 'roll "maren voss" hid --using rope --target 6 --dice 1'),
        ("ines ran 4: 3 +all", "roll ines ran --all --target 4 --dice 3"),
        ("ines ran +none 4:", "roll ines ran --unaided --target 4"),
        ("ines drew a +1 sword 4:", 'roll ines "drew a +1 sword" --target 4'),
        ("ines said: run 4:", 'roll ines "said: run" --target 4'),
        ('ines cried "run" twice 4:', """roll ines 'cried "run" twice' --target 4"""),
        ("ines ran 4: --result she fell", 'roll ines ran --target 4 --result "she fell"'),
        ("roll ines left at 5:30 --target 4", 'roll ines "left at 5:30" --target 4'),
        ("roll ines --target 4 ran far", 'roll ines "ran far" --target 4'),
        ("will brews +alch: 3", "challenge will brews --skill alch --dice 3"),
        ("will lifts it +maren: 3 4", 'challenge will "lifts it" --helper maren --dice "3 4"'),
        ("note --about maren voss she's late", """note "she's late" --about "maren voss" """),
        ("undo --reason it was cocked", 'undo --reason "it was cocked"'),
        ("undo --reason cocked 12", "undo 12 --reason cocked"),
        ("uphold 3 4 --reason it was flat", 'uphold 3 4 --reason "it was flat"'),
        ("rest maren voss will", 'rest "maren voss" will'),
        ("join Wren Two-Step --moment a b", 'join "Wren Two-Step" --moment "a b"'),
        (
            "maren read the signs +track: 3",
            'challenge maren "read the signs" --skill track --dice 3',
        ),
        ("dispute last it was cocked", 'dispute last --reason "it was cocked"'),
        (
            "ines ran 4: 5 --result score: 2",
            'roll ines ran --target 4 --dice 5 --result "score: 2"',
        ),
        ('roll ines "Rule: 3" --target 4', 'roll ines "Rule: 3" --target 4'),
        ("moth maren", "sheet maren"),
        ("maren leaps +will: 4 1", 'challenge maren leaps --helper will --dice "4 1"'),
        ("maren leaps +@4:", "challenge maren leaps --helper @4"),
        ("maren leaps +@2 4:", "roll maren leaps --using @2 --target 4"),
        ("maren climbs +nogear: 123", "challenge maren climbs --no-gear --dice 123"),
        ("rest all", "rest --all"),
        ("move 16 after 12", "move 16 --after 12"),
        ("rest all at the inn", 'rest --all --text "at the inn"'),
        ("ines swam 4: 5.", "roll ines swam --target 4 --dice 5"),
        ("die ines Fell short: 2 vs 6 3", 'die ines "Fell short" --dice 2 --gm-dice "6 3"'),
        ("die ines Fell:2v6", "die ines Fell --dice 2 --gm-dice 6"),
        ("die ines Fell: vs GM 6", "die ines Fell --gm-dice 6"),
        ("die ines Fell short:", 'die ines "Fell short"'),
        ("die ines Won: against all odds", 'die ines "Won: against all odds"'),
        (
            "die ines --story Fell: 2 vs 2, pass",
            "die ines Fell --story --dice 2 --gm-dice 2 --pass",
        ),
        (
            "die ines Fell: 2 vs 6, promote mill as Swam it: twice",
            'die ines Fell --dice 2 --gm-dice 6 --promote mill --as "Swam it: twice"',
        ),
        ("rebirth maren voss add to ferry rope.", 'rebirth "maren voss" --add-to "ferry rope"'),
        ("rebirth ines lose from bell --by Jo", "rebirth ines --lose-from bell --by Jo"),
        ('rebirth ines promote "fast as wind"', 'rebirth ines --promote "fast as wind"'),
        ("retire will", "edit will --retire"),
        ("retire maren voss goes home", 'edit "maren voss" --retire --note "goes home"'),
        ("return will", "edit will --return"),
        ("roll mraen voss hid 4: 2", 'roll "mraen voss" hid --target 4 --dice 2'),
        ("note --about mraen voss is late", 'note "is late" --about "mraen voss"'),
        ("undo 12 it was cocked", 'undo 12 --reason "it was cocked"'),
    ],
)
def test_a_short_line_means_the_long_one(table, line, spelled_out):
    order = understand(words_of(line), table)
    command, *words = read_journal(spelled_out)[0].words
    assert meaning(order.command, order.words()) == meaning(command, words)


@pytest.mark.parametrize(
    ("line", "spelled_out"),
    [
        ("ines reads the psalm 4 3", 'roll ines "reads the psalm" --target 4 --dice 3'),
        ("ines swims 5: 6 barely", "roll ines swims --target 5 --dice 6 --result barely"),
        ("ines swims 5 6 2, just", 'roll ines swims --target 5 --dice "6 2" --result just'),
        ("ines swims 5: just so", 'roll ines swims --target 5 --result "just so"'),
        ("ines swims: 6 barely", "roll ines swims --dice 6 --result barely"),
        ("ines swims 5;6 +bell", "roll ines swims --target 5 --dice 6 --using bell"),
        ("ines swims5: 6", "roll ines swims --target 5 --dice 6"),
        ("ines swims 56", "roll ines swims --target 5 --dice 6"),
        ("ines swims 5", "roll ines swims --target 5"),
        ("ines fights 4 men 5 2", 'roll ines "fights 4 men" --target 5 --dice 2'),
        ('ines "hall 4 2" 5 1 --by Jo', 'roll ines "hall 4 2" --target 5 --dice 1 --by Jo'),
        ("will lifts it 3 4", 'challenge will "lifts it" --dice "3 4"'),
        (
            "will brews +alch: 3 it fizzes",
            'challenge will brews --skill alch --dice 3 --result "it fizzes"',
        ),
        ("die ines Fell short 2 vs 6", 'die ines "Fell short" --dice 2 --gm-dice 6'),
        ("die ines Fell: 2 vs 6", None),
        ("ines fights 4 men", None),
        ("ines fights 4 men 5: 2", None),
        ("ines pays 45 gold", None),
        ("ines opens door 2", None),
        ('ines "opens door 4 3"', None),
        ("ines leaves at 5:30 sharp", None),
        ("ines swims: 4 3", None),
        ("roll ines opens door 4 3 --target 5", None),
        ("will lifts 3 crates", None),
        ("will says: run", None),
        ("will opens door 3:", None),
    ],
)
def test_a_slip_has_a_likely_reading_and_a_sound_line_has_none(table, line, spelled_out):
    order = likely_reading(words_of(line), table)
    if spelled_out is None:
        assert order is None
    else:
        command, *words = read_journal(spelled_out)[0].words
        assert meaning(order.command, order.words()) == meaning(command, words)


@pytest.mark.parametrize(
    ("line", "guessed"),
    [
        ("ines dives 5: 6 finds the rope", False),
        ("ines dives 5:6, finds 3 ropes", False),
        ("ines says: run 5: 6 2 and they do", False),
        ("will brews +alch: 3 it fizzes", False),
        ("ines leaves at 5:15 sharp", True),
        ("ines dives 5: 6 then climbs 4: 2 and falls", True),
        ("ines dives 5: six", True),
    ],
)
def test_only_a_line_with_two_readings_is_a_guess(table, line, guessed):
    assert likely_reading(words_of(line), table).guessed == guessed


def test_real_dice_are_never_taken_for_prose_and_rolled_over(table):
    for line in (
        'challenge will picks it:3 3 --result "it holds"',
        "challenge will lifts it:3,3",
        "die ines drowned: 3 --gm-dice 2",
    ):
        with pytest.raises(Refusal, match="seems to end in dice"):
            understand(words_of(line), table)
    lines = (
        "challenge will lifts it [3, 3]",
        'challenge will "opens door 3"',
        "challenge will hides",
    )
    assert [understand(words_of(line), table).dice_unsaid for line in lines] == [True, False, False]


@pytest.mark.parametrize(
    "file", [SAMPLES / "journal.moth", SAMPLES / "hurried.moth", EXAMPLES / "riya-and-william.moth"]
)
def test_a_journals_lines_mean_the_same_at_the_prompt(table, file):
    text = file.read_text(encoding="utf-8")
    for number, (command, *words), *_ in read_journal(text):
        order = understand(words_of(text.splitlines()[number - 1]), table)
        assert meaning(order.command, order.words()) == meaning(command, words)


def offered(table, line):
    found = LineCompleter(lambda: table).get_completions(Document(line), CompleteEvent())
    return [each.display_text for each in found]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("roll ", ["Maren Voss", "Inés", "William"]),
        ("roll ine", ["Inés"]),
        ("roll maren x --using ", ["Cut the ferry rope"]),
        ("rebirth ines --promote ", ["Swam the millrace"]),
        ("challenge will x --skill ", ["alchemy"]),
        ("recover will --trigger sh", ["Shared meal"]),
        ("rule keep", ["keep-last-die"]),
        ("roll ines x --tar", ["--target"]),
        ("rebi", ["rebirth"]),
    ],
)
def test_the_prompt_and_the_shell_offer_the_same_names(moth, table, monkeypatch, line, names):
    assert offered(table, line) == names
    monkeypatch.setenv("_MOTH_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"moth {line}")
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ") + 1))
    with redirect_stdout(TextIOWrapper(BytesIO(), encoding="utf-8")) as out, suppress(SystemExit):
        run([])
    out.seek(0)
    assert shlex.split(out.read()) == names


def test_any_line_is_understood_or_refused_and_can_be_completed(table):
    pieces = "roll die rebirth retire vs pass undo rest ines maren voss 4: : 5 4 ; all +nogear "
    pieces += "+ +all +rope --using --dice -y \" ' @3 # --"

    @given(st.lists(st.sampled_from(pieces.split()) | st.text(max_size=4), max_size=7))
    def check(words):
        line = " ".join(words)
        with suppress(Refusal):
            for read in (likely_reading, understand) if words_of(line) else ():
                order = read(words_of(line), table)
                assert order is None or order.command in COMMANDS
        assert all(offered(table, line))

    check()


@pytest.mark.kinds
@pytest.mark.parametrize("command", COMMANDS)
def test_the_prompt_reads_each_flag_as_its_help_shows_it(command):
    for flag, option in registry.shape(command).flags.items():
        marks = registry.marks(command, option.name)
        assert (Takes.FACES in marks) == (option.metavar == "D"), f"{flag}: Takes.FACES"
        if command in ("roll", "challenge"):
            assert (Takes.PROSE in marks) == (option.metavar == "TEXT"), f"{flag}: Takes.PROSE"

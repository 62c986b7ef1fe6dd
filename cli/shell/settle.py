"""`moth settle`."""

from collections.abc import Iterator

from attrs import evolve

from cli.render.lines import Line, offered
from cli.render.preview import detail_lines
from cli.terminal import options
from cli.terminal.asking import GaveUp, choose
from cli.terminal.executing import execute
from cli.terminal.invocation import Ask, Invocation, allow_interrupts
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.text import count
from ledger.rulings.commands import AcceptLooseEnds, Uphold
from projections.rulings.questions import Question, open_disputes, unsettled
from projections.wording.names import named


def settle(call: Invocation, name: options.AnyName = None) -> None:
    """Go through what rulings have left, one question at a time.

    First come rebirths that need a new choice, then runs of like loose ends, then notes that may no
    longer be true. Away from a terminal it lists the remedies.
    """
    if call.ask is not None:
        _lead(call, call.ask, name)
    else:
        questions = unsettled(call.history(), name)
        call.show(questions, [*_listed(questions), *_ending(call, name, len(questions))])


def _listed(questions: list[Question]) -> Iterator[Line]:
    for question in questions:
        yield Line(question.text, "title", 2)
        yield from detail_lines(question)
        yield from offered(question.remedies)


def _lead(call: Invocation, ask: Ask, name: str | None) -> None:
    skipped: list[list[int]] = []
    while left := [each for each in unsettled(call.history(), name) if each.events not in skipped]:
        question = left[0]
        call.console.say(
            ["", Line(f"{count(len(left), 'question')} left. Enter skips one.", "dim")]
        )
        try:
            command = choose(ask, question.text, question.remedies, details=detail_lines(question))
            # A new choice is what was asked for, and whatever it loosens is asked about next.
            confirmed = question.kind == "rebirth" or isinstance(command, Uphold | AcceptLooseEnds)
            previewed = question.kind == "loose_ends" and not confirmed
            execute(evolve(call, yes=confirmed), command, previewed)
        except GaveUp:
            skipped.append(question.events)
        except Refusal as refusal:
            call.console.say([Line(refusal.cause, "bad"), Line(refusal.next_step)])
        allow_interrupts()
    if skipped:
        call.console.say([f"{count(len(skipped), 'question')} skipped."])
    call.console.say(_ending(call, name, len(skipped)))


def _ending(call: Invocation, name: str | None, questions_left: int) -> Iterator[Line]:
    history = call.history()
    disputes = open_disputes(history, name)
    for number in disputes:
        text = f"{named(history, number)} is still disputed. Correct it, undo it, or uphold it."
        yield Line(text, "warn", 2)
        yield from offered([Remedy("Uphold it", Uphold(number))])
    if not (disputes or questions_left):
        yield Line("Nothing is left to settle.")

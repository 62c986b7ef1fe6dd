"""The prompt in this process, with a script in place of the keyboard."""

from unittest.mock import patch

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput


def at_the_prompt(moth, *script, flags="", ready="moth> "):
    """What the screen shows. A step is a line for `moth>`, or a question's start and its answer.

    In place of a line, a function is called meanwhile. An exception is raised, as by Ctrl-C.
    """
    steps, asked, expected = list(script), [], []

    def prompt(_session, question, **_):
        while steps and callable(steps[0]):
            steps.pop(0)()
        if not steps:
            asked.append(question)
            raise EOFError
        step = steps.pop(0)
        start, answer = step if isinstance(step, tuple) else (ready, step)
        expected.append(start)
        asked.append(question[: len(start)])
        print(f"{question}{answer}")
        if not isinstance(answer, str):
            raise answer
        return answer

    with (
        patch.object(PromptSession, "prompt", prompt),
        patch("sys.stdin"),
        create_app_session(DummyInput(), DummyOutput()),
    ):
        code, out, err = moth.run(f"play {flags}")
    assert (code, asked) == (0, [*expected, ready]), out + err
    return out + err

"""Whether the `book` extra is installed."""

from importlib.util import find_spec

from ledger.model.errors import Refusal


def need_typst(purpose: str) -> None:
    need_extra(purpose, "typst", "typst")


def need_extra(purpose: str, module: str, package: str) -> None:
    if find_spec(module) is None:
        step = (
            "Install the extra: in Deathshead's folder, run "
            'uv tool install --python 3.13 --force ".[book]"'
        )
        raise Refusal(f"{purpose} needs {package}, which is not installed.", step)

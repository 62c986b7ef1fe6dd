"""What import-linter and mypy cannot see."""

import ast
import re
from graphlib import TopologicalSorter
from typing import get_args

import attrs
import grimp

from ledger.model.dice import Dice
from ledger.play.unions import Play, Throw
from tests.support.helpers import ROOT


def test_the_ledger_and_projections_name_no_flag_and_no_shell_command():
    found = [
        file.name
        for package in ("ledger", "projections")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant)
        and re.search(r"--[a-z]|--$|\bmoth |MOTH_", str(node.value))
    ]
    assert found == ["schema.py"], "Only the guards' text may, since it is part of the format."


def test_every_event_with_dice_is_a_throw():
    with_dice = {kind for kind in get_args(Play) if Dice in (f.type for f in attrs.fields(kind))}
    assert with_dice == set(get_args(Throw))


def test_no_modules_import_each_other():
    graph = grimp.build_graph("ledger", "projections", "cli", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules

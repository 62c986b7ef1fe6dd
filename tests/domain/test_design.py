"""What import-linter and mypy cannot see."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import grimp

from tests.support.helpers import ROOT, environment


def test_the_ledger_and_projections_name_no_flag_and_no_shell_command():
    found = [
        file.name
        for package in ("ledger", "projections")
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant)
        and re.search(r"--[a-z]|--$|\bmoth |MOTH_", str(node.value))
    ]
    # The guards' text is part of the format, and a program too must find the secrets of seals.
    assert sorted(found) == ["home.py", "schema.py"]


def test_reading_a_sheet_loads_none_of_the_deciding_code(ana):
    script = "import sys; from cli.main import run; run(['sheet']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment(), capture_output=True, text=True
    )
    assert "ledger.play.kinds" in done.stdout.split()
    deciding = re.compile(r"ledger\.(deciding|.+\.decide|play\.\w+\.correct)\b")
    assert list(filter(deciding.match, done.stdout.split())) == []


def test_no_modules_import_each_other():
    graph = grimp.build_graph("ledger", "projections", "cli", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules

import ast
import re
from pathlib import Path

import pytest

from throng import _core

STUBS = ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text())
CLASSES = {node.name: node for node in STUBS.body if isinstance(node, ast.ClassDef)}
SCOPES = [(_core, STUBS), (_core.World, CLASSES["World"]), (_core.Simulation, CLASSES["Simulation"])]


def public(names):
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize(("scope", "stub"), SCOPES)
def test_the_stubs_have_every_name(scope, stub):
    named = [node.name for node in stub.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    named += [node.target.id for node in stub.body if isinstance(node, ast.AnnAssign)]
    assert public(named) == public(dir(scope))


@pytest.mark.parametrize(("scope", "stub"), SCOPES)
def test_the_stubs_have_every_parameter(scope, stub):
    for node in stub.body:
        if isinstance(node, ast.FunctionDef) and callable(function := getattr(scope, node.name)):
            # pybind11 begins a docstring with the signature.
            signature = function.__doc__.splitlines()[0]
            compiled = [name for name in re.findall(r"(\w+): ", signature) if name != "self"]
            declared = [each.arg for each in node.args.args if each.arg != "self"]
            assert (node.name, declared, bool(node.args.kwarg)) == (node.name, compiled, "**kwargs" in signature)

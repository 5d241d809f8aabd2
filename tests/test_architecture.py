"""Imports point one way, only the command line prints, and the docs list the public names."""

import ast
from pathlib import Path

import pytest

import nordwand

PACKAGE = Path(nordwand.__file__).parent
DOCS = Path(__file__).parents[1] / "docs"

# A part may import only from the layers before its own.
LAYERS = [
    {"errors"},
    {"text"},
    {"languages"},
    {"alignment"},
    {"engines", "formats"},
    {"discourse", "moses"},
    {"pipeline", "checks"},
    {"report"},
    {"translator", "checker", "evaluation", "archive"},
    {"review"},
    {"server"},
    {"cli"},
    {"__init__", "__main__"},
]
LAYER_OF = {part: layer for layer, parts in enumerate(LAYERS) for part in parts}


def nodes_of(part):
    files = [*(PACKAGE / part).rglob("*.py"), *PACKAGE.glob(f"{part}.py")]
    return [(file, node) for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def imported_parts(node):
    if isinstance(node, ast.ImportFrom):
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    return {name.split(".")[1] for name in names if name.startswith("nordwand.")}


def test_every_part_has_a_layer():
    paths = [*PACKAGE.glob("*.py"), *(path.parent for path in PACKAGE.glob("*/__init__.py"))]
    assert {path.stem for path in paths} == LAYER_OF.keys()


@pytest.mark.parametrize("part", sorted(LAYER_OF))
def test_imports_point_one_way(part):
    assert not [
        f"{file.name} imports {other}"
        for file, node in nodes_of(part)
        for other in imported_parts(node) - {part}
        if LAYER_OF[other] >= LAYER_OF[part]
    ]


@pytest.mark.parametrize("part", sorted(LAYER_OF.keys() - {"cli"}))
def test_the_library_never_prints(part):
    assert not [
        f for f, node in nodes_of(part) if isinstance(node, ast.Name) and node.id == "print"
    ]


@pytest.mark.parametrize("name", nordwand.__all__)
def test_each_public_name_exists_and_is_documented(name):
    assert getattr(nordwand, name).__name__ == name
    assert f"`{name}" in (DOCS / "api.md").read_text(encoding="utf-8")

"""Splits code into top-level statements, and reads what each does to the global names."""

import __future__

import ast
import dis
import inspect
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from ....model.errors import ClueError
from ....model.names import quoted

_CONTESTS = {"tournament", "league", "check_bot", "widget", "real_table", "get_ipython"}
"""What starts games, or needs a notebook around it."""
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)


@dataclass(eq=False)
class Statement:
    """One statement, or a whole cell that has a syntax error."""

    file: str
    """Such as "ada.py" or "ada.ipynb, cell 4"."""
    line: int
    code: CodeType | ClueError
    binds: set[str] = field(default_factory=set)
    """The names that it may give a value. "*" stands for those of `from ... import *`."""
    replaces: bool = True
    """Whether it is sure to, so that their earlier values are gone."""
    changes: set[str] = field(default_factory=set)
    """The names whose values it may alter, as `table[key] = 1` and `table.clear()` do."""
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)
    """The names that its functions read when they are called."""
    imports: set[str] = field(default_factory=set)
    """The top-level modules that it or its functions import."""
    is_subclass: bool = False
    starts_contest: bool = False
    """Whether it plays games or shows a widget, or uses what came of that."""


class Splitter:
    """Takes the cells of one notebook in order, or one whole file."""

    def __init__(self) -> None:
        self._flags = 0
        self._imported: set[str] = set()
        self._contests = set(_CONTESTS)
        self._changed_by: dict[str, set[str]] = {}
        self._changing_arguments = {"shuffle"}

    def split(self, text: str, file: str) -> list[Statement]:
        """The statements, compiled but not run. A syntax error is raised as a ClueError."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return [self._statement(node, file) for node in ast.parse(text, file).body]
        except SyntaxError as error:
            lines = text.split("\n")
            number = min(error.lineno or 1, len(lines))
            raise ClueError(
                f"{file}, line {number}: {type(error).__name__}: {error.msg}. "
                f"Correct the line {quoted(lines[number - 1].strip())}, or the one before it."
            ) from None
        except (RecursionError, MemoryError, ValueError):
            raise ClueError(f"Python cannot compile {file}. Write it with less nesting.") from None

    def _statement(self, node: ast.stmt, file: str) -> Statement:
        code = compile(ast.Module([node], []), file, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        found = Statement(file, node.lineno, code)
        found.is_subclass = isinstance(node, ast.ClassDef) and bool(node.bases)
        found.replaces = _replaces(node)
        found.binds = _names(code, "STORE_NAME") | _names(code, "STORE_GLOBAL")
        _add_reads(code, found)
        for inner in ast.walk(node):
            if isinstance(inner, ast.Import):
                found.imports |= {alias.name.partition(".")[0] for alias in inner.names}
            elif isinstance(inner, ast.ImportFrom) and inner.module and not inner.level:
                found.imports.add(inner.module.partition(".")[0])
                found.binds |= {"*"} & {alias.name for alias in inner.names}
        self._add_changes(node, found)
        self._follow_contests(node, found)
        return found

    def _add_changes(self, node: ast.stmt, found: Statement) -> None:
        called = set().union(*(self._changed_by.get(name, ()) for name in found.reads))
        altered = set(self._altered(node))
        self._imported -= found.binds
        if isinstance(node, _IMPORTS):
            self._imported |= found.binds
        elif isinstance(node, _FUNCTIONS):
            found.changes = called  # By its decorators.
            declared = {
                n for each in ast.walk(node) if type(each) is ast.Global for n in each.names
            }
            inherited = (self._changed_by.get(name, ()) for name in found.reads_later)
            self._changed_by[node.name] = declared.union(altered & found.reads_later, *inherited)
            if altered & {argument.arg for argument in node.args.args}:
                self._changing_arguments.add(node.name)
        elif isinstance(node, ast.ClassDef):
            found.changes = called
        else:
            found.changes = called | (altered & found.reads)

    def _altered(self, node: ast.stmt) -> Iterator[str]:
        for inner in ast.walk(node):
            match inner:
                case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                    yield _root(inner)
                case ast.Expr(ast.Call(ast.Attribute(attr=called) | ast.Name(called)) as call):
                    is_method = isinstance(call.func, ast.Attribute)
                    if is_method and (_root(call.func) not in self._imported or called == "seed"):
                        yield _root(call.func)
                    if called in self._changing_arguments:
                        yield from map(_root, call.args)

    def _follow_contests(self, node: ast.stmt, found: Statement) -> None:
        called = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
        attributes = {each.attr for each in called if isinstance(each, ast.Attribute)}
        if isinstance(node, ast.ImportFrom):
            self._contests -= found.binds
            self._contests |= {a.asname or a.name for a in node.names if a.name in _CONTESTS}
            return
        is_function = isinstance(node, _FUNCTIONS)
        reads = found.reads_later if is_function else found.reads
        if not found.replaces:
            reads = reads - found.binds  # A loop's own variable is not the earlier one.
        uses = not isinstance(node, ast.ClassDef) and bool(
            attributes & _CONTESTS or reads & self._contests
        )
        found.starts_contest = uses and not is_function
        self._contests = self._contests | found.binds if uses else self._contests - found.binds


def _replaces(node: ast.stmt) -> bool:
    if isinstance(node, ast.Import):  # `import os.path` adds to what `os` was.
        return not any("." in alias.name for alias in node.names)
    return isinstance(node, (*_ASSIGNMENTS, *_FUNCTIONS, ast.ClassDef, ast.ImportFrom))


def _root(node: ast.expr) -> str:
    """The name at the start of `table[key].items`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _names(code: CodeType, operation: str) -> set[str]:
    return {each.argval for each in dis.get_instructions(code) if each.opname == operation}


def _add_reads(code: CodeType, found: Statement, now: bool = True, later: bool = False) -> None:
    """The compiler has already told global names from local ones."""
    stored, names = set(), set()
    for each in dis.get_instructions(code):
        if each.opname == "STORE_NAME":
            stored.add(each.argval)
        elif each.opname in ("LOAD_NAME", "LOAD_GLOBAL") and each.argval not in stored:
            names.add(each.argval)
    if now:
        found.reads |= names
    if later:
        found.reads_later |= names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            is_function = bool(inner.co_flags & inspect.CO_NEWLOCALS)
            # A class's body runs at once. A lambda or a comprehension may run at either time.
            runs_now = now and (not is_function or inner.co_name.startswith("<"))
            _add_reads(inner, found, runs_now, later or is_function)

"""Text comes in; a well-formed module goes out. The text is read, and never run."""

from __future__ import annotations

import ast
from collections.abc import Collection, Mapping, Sequence

from stubgen_ir import ir, relax, tirx

from .. import arith, infer, types
from ..scalars import Number
from .function import FunctionParser
from .host import parse_host_function
from .source import Source
from .text import type_text
from .values import ThisModule, Value, as_expr

_OPTIONS = {"R.function": ("private", "pure"), "T.prim_func": ("private",)}


def parse(text: str, filename: str = "<script>") -> ir.IRModule:
    """Reads an `@I.ir_module` class, or a lone function, which becomes `main`.

    Raises `ScriptError`, with a line and a column, for any fault in the text.
    """
    return _ModuleParser(Source(text, filename)).module()


class _ModuleParser:
    """Reads a function when it is first called, so that a call knows its result."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.names: Mapping[str, Value] = {}
        self.type_vars: Collection[str] = ()
        self._syntax: dict[str, ast.FunctionDef] = {}
        self._vars: dict[str, ir.GlobalVar] = {}
        self._functions: dict[str, relax.Function | tirx.Function] = {}
        self._open: dict[str, FunctionParser | None] = {}
        self._recursive: set[str] = set()

    def module(self) -> ir.IRModule:
        self._read_top_level()
        self._vars = {name: ir.GlobalVar.new(name) for name in self._syntax}
        functions = {var: self._function(name) for name, var in self._vars.items()}
        return ir.IRModule.new(functions)

    def _read_top_level(self) -> None:
        for node in self.source.tree().body:
            match node:
                case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant(str())):
                    pass
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("TypeVar"))):
                    self.type_vars = {*self.type_vars, name}
                case ast.FunctionDef() if not self._syntax:
                    self._syntax["main"] = node
                case ast.ClassDef() if not self._syntax:
                    self._read_class(node)
                case _:
                    message = "a script holds one function or one @I.ir_module class"
                    raise self.source.error(node, message)
        if not self._syntax:
            raise self.source.error(None, "the script has no function")

    def _read_class(self, node: ast.ClassDef) -> None:
        self._decorator(node, {"I.ir_module": ()})
        self.names = {node.name: ThisModule()}
        for member in node.body[ast.get_docstring(node) is not None :]:
            if not isinstance(member, ast.FunctionDef):
                raise self.source.error(member, "a module holds only functions")
            if self._syntax.setdefault(member.name, member) is not member:
                raise self.source.error(member, f"{member.name!r} is defined twice")

    def _decorator(
        self, node: ast.FunctionDef | ast.ClassDef, known: Mapping[str, Collection[str]]
    ) -> tuple[str, dict[str, bool]]:
        """The name of the one decorator, and its options."""
        name: str | None = None
        keywords: list[ast.keyword] = []
        match node.decorator_list:
            case [ast.Attribute(ast.Name(space), attr)]:
                name = f"{space}.{attr}"
            case [ast.Call(ast.Attribute(ast.Name(space), attr), [], given)]:
                name, keywords = f"{space}.{attr}", given
        if name is None or name not in known:
            wanted = " or ".join(f"@{name}" for name in known)
            raise self.source.error(node, f"{node.name} needs just {wanted}")
        allowed, options = known[name], {}
        for keyword in keywords:
            match keyword:
                case ast.keyword(str(key), ast.Constant(bool(on))) if key in allowed:
                    options[key] = on
                case _:
                    raise self.source.error(keyword, f"@{name} has no such option")
        return name, options

    def _function(self, name: str) -> relax.Function | tirx.Function:
        if name not in self._functions:
            node = self._syntax[name]
            decorator, options = self._decorator(node, _OPTIONS)
            self._open[name] = None
            with self.source.blaming(node):
                if decorator == "T.prim_func":
                    self._functions[name] = parse_host_function(node, self)
                else:
                    is_pure = options.get("pure", True)
                    self._functions[name] = self._relax_function(name, is_pure)
            del self._open[name]
        return self._functions[name]

    def _relax_function(self, name: str, is_pure: bool) -> relax.Function:
        self._open[name] = parser = FunctionParser(self._syntax[name], self)
        params, declared, _ = parser.signature
        body = parser.body()
        if declared is None or name not in self._recursive:
            declared = infer.result_type(params, body, declared or types.ANY)
        return relax.Function.new(params, body, declared, is_pure, parser.attrs)

    # Calls

    def call(self, name: str, args: Sequence[Value]) -> ir.Expr:
        if name not in self._syntax:
            raise ValueError(f"the module has no function {name!r}")
        params, result = self._signature(name)
        if len(args) != len(params):
            raise TypeError(f"{name} takes {len(params)} argument(s), not {len(args)}")
        operands = [_argument(name, param, arg) for param, arg in zip(params, args)]
        return infer.call_function(self._vars[name], params, result, operands)

    def _signature(self, name: str) -> tuple[Sequence[ir.Var], ir.Type]:
        if name not in self._open:
            function = self._function(name)
            if isinstance(function, tirx.Function):
                return function.params, function.ret_type
            return function.params, function.ret_ty
        parser = self._open[name]
        if parser is None:
            raise ValueError(f"{name} cannot call itself here")
        if parser.signature.declared is None:
            raise ValueError(f"{name} is recursive, so it needs a return annotation")
        self._recursive.add(name)
        return parser.signature.params, parser.signature.declared


def _argument(callee: str, param: ir.Var, value: Value) -> ir.Expr:
    ty = param.ty
    if isinstance(value, Number) and isinstance(ty, ir.PrimType):
        return arith.constant(value, ty)
    if isinstance(ty, tirx.TensorType):
        ty = relax.TensorType.new(ty.shape, ty.dtype)
    arg = as_expr(value)
    if not types.may_match(ty, arg.ty):
        raise TypeError(
            f"the parameter {param.name!r} of {callee} is {type_text(ty)}, "
            f"and not {type_text(arg.ty)}"
        )
    return arg

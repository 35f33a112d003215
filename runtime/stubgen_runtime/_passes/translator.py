"""`Translator`: a pass from one language to another."""

from __future__ import annotations

from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from .._core.comparison import built
from .._core.forms import describe
from .._core.frozen import freeze
from .._engines.dispatch import Handler
from .._engines.frames import ORIGINAL, UP
from .._engines.locations import location_of
from .._engines.parts import is_leaf
from .._engines.rewrite import SKIP, Done
from .copies import inherit_location
from .recursion import Call
from .twins import TwinTable, classes_of
from .visitors import Pass, PassRun, Rewriter, complete, descent, visit

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_T = TypeVar("_T")


class Translator(Rewriter):
    """A pass that rebuilds each node of `source` as its twin in `target`.

    `class Desugar(Translator, source=surface, target=core)` names the two modules. A
    twin is the type of the same name. `enter` handlers take nodes of the source, and
    `leave` handlers nodes of the target; their results count as in a `Mutator`.
    """

    _languages_: ClassVar[tuple[ModuleType | None, ModuleType | None]] = None, None
    _table_: ClassVar[TwinTable | None] = None

    def __init_subclass__(
        cls,
        *,
        source: ModuleType | None = None,
        target: ModuleType | None = None,
        **options: Any,
    ) -> None:
        super().__init_subclass__(**options)
        old_source, old_target = cls._languages_
        source = old_source if source is None else source
        target = old_target if target is None else target
        if source is None and target is None:
            return  # A base that holds handlers for several translators.
        for name, module in ("source", source), ("target", target):
            if not isinstance(module, ModuleType) or not classes_of(module):
                raise TypeError(
                    f"{cls.__name__} needs a generated module as its {name}, "
                    f"got {describe(module)}"
                )
        assert source is not None and target is not None
        cls._languages_ = source, target
        cls._table_ = TwinTable(source, target, *cls._targets_)
        declared = {
            mark for mark, (name, _) in cls._methods_.items() if name in vars(cls)
        }
        if faults := list(cls._table_.faults(declared)):
            heading = f"{cls.__name__} cannot translate {source.__name__}:"
            raise TypeError("\n  ".join([heading, *faults]))

    @overload
    def visit_children(self, node: object) -> Any: ...
    @overload
    def visit_children(self, node: object, *, expect: TypeForm[_T]) -> _T: ...
    def visit_children(self, node: object, *, expect: object = Any) -> Any:
        """The twin of `node` over its translated children."""
        return visit(self, node, False, expect)

    @overload
    def descend_children(self, node: object) -> Call[Any]: ...
    @overload
    def descend_children(self, node: object, *, expect: TypeForm[_T]) -> Call[_T]: ...
    def descend_children(self, node: object, *, expect: object = Any) -> Call[Any]:
        """`visit_children` for an async handler to await, with no limit on depth."""
        return Call(descent(self, node, False, expect), "descend_children")

    def _start_(self) -> PassRun:
        if self._table_ is None:
            raise TypeError(
                f"{type(self).__name__} has no languages; "
                "give source= and target= in its class statement"
            )
        return _TranslatorRun(self, self._table_)


class _TranslatorRun(PassRun):
    table: TwinTable

    def __init__(self, owner: Pass, table: TwinTable) -> None:
        super().__init__(owner, table, keeps_results=True)

    def awaits(self, method: Handler, coroutine: Any) -> bool:
        return True

    def finish_enter(self, node: Any, result: Any) -> Any:
        if result is None or result is SKIP:
            return super().finish_enter(node, result)
        return Done(self.finish_leave(node, result))

    def finish_leave(self, node: Any, result: Any) -> Any:
        """Give the result of either kind of handler the location of the node."""
        assert self.caller is not None
        if result is node:
            return result
        result = built(result)
        location = location_of(self.caller[UP][ORIGINAL])
        if location is None:
            return result
        # The source may have its own type for locations.
        cls = type(location)
        is_stranded = cls in self.table.misfits and not self.table.enter.covers(cls)
        if not is_stranded and not is_leaf(location):
            location = complete(self.steps(location))
        return inherit_location(freeze(result), location, self.has_met)

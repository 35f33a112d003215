"""`from_text`: finds the variable of each name in a parsed tree, and builds its nodes."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._allocate import compile_new
from .._core.forms import Form, Refusal, alternatives, describe
from .._core.frozen import FrozenMap
from .._core.node import UNSET, Node
from .._core.node_forms import Instance, Viewed, form_of
from .._core.sets import is_flag
from .._engines.scopes import USES, Group, Holder, Scope
from .._engines.variables import require_variables
from .languages import Kind, Loaded, load
from .losses import MAX_CHARACTERS, Lost, check_depth
from .names import Name, Names
from .parser import Parser
from .places import Source, Span, brief, suggestion
from .scanner import check_opener
from .scoping import Binding, Task, Walk, finish
from .spec import FormSpec, TypeSpec
from .trees import Converted, Entries, Mistake, Tree

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_T = TypeVar("_T")
_Locate = Callable[[Span], object]
_MOST_SUGGESTED = 2_000


@overload
def from_text(
    text: str,
    cls: TypeForm[_T],
    *packages: ModuleType,
    free: Iterable[Node] = ...,
    locate: _Locate | None = ...,
) -> _T: ...
@overload
def from_text(
    text: str,
    cls: object,
    *packages: ModuleType,
    free: Iterable[Node] = ...,
    locate: _Locate | None = ...,
) -> Any: ...
def from_text(
    text: str,
    cls: object,
    *packages: ModuleType,
    free: Iterable[Node] = (),
    locate: _Locate | None = None,
) -> Any:
    """Parse one node of a type, view or variant. A mistake raises `TextError`.

    Args:
        packages: Whose types the text may hold, beside those of the package of `cls`.
        free: The variables that the text may use without defining them.
        locate: Gives the value of each `location` field, from the node's `Span`.
    """
    if not isinstance(text, str):
        raise TypeError(f"expected a str, got {describe(text)}")
    form = form_of(cls)
    choices = alternatives(form)
    wanted = [
        f for f in choices if isinstance(f, (Instance, Viewed)) and f.cls is not Node
    ]
    if not wanted:
        raise TypeError(f"expected a type, a view or a variant of them, got {form}")
    variables = [*dict.fromkeys(free)]
    require_variables(variables, "the free variables", len(variables))
    language = load([getattr(f, "view", f.cls) for f in wanted], packages)
    roots = language.grammar.families.roots(language.specs[f.cls] for f in wanted)
    source = Source(text.removeprefix("\ufeff"))
    try:
        if len(text) > MAX_CHARACTERS:
            raise Mistake(f"the text is over {MAX_CHARACTERS:,} characters long", 0)
        return _read(language, roots, source, form, variables, locate)
    except Mistake as mistake:
        reason, offset = mistake.args
        raise source.error(offset, reason) from mistake.__cause__


def _read(
    language: Loaded,
    roots: Sequence[TypeSpec],
    source: Source,
    form: Form,
    free: Sequence[Node],
    locate: _Locate | None,
) -> Any:
    """A variant may have several families. The text must be of just one of them."""
    nodes, mistakes = [], []
    if Parser not in language.cache:
        language.cache[Parser] = Parser(language)
    for root in roots:
        is_parsed = False
        try:
            tree, is_parsed = language.cache[Parser].parse(source.text, root), True
            node = _Builder(language, source, free, locate).build(tree)
            try:
                nodes.append(form.coerce(node))
            except Refusal as refusal:
                raise Mistake(refusal.reason, tree.start) from None
        except Mistake as mistake:
            mistakes.append((is_parsed, mistake.args[1], mistake))
    if len(nodes) > 1:
        names = " or a ".join(map(describe, nodes))
        raise Mistake(f"this could be a {names}; ask for one of them", 0)
    if not nodes:
        raise max(mistakes, key=lambda each: each[:2])[2]
    return nodes[0]


class _Recipe:
    """How the nodes of one form are built."""

    def __init__(self, kind: Kind, form: FormSpec | None) -> None:
        info = kind.info
        self.new = kind.cls._new_
        if info._custom_new:
            self.new = compile_new(dataclasses.replace(info, _custom_new=None))
        given = [field for field in info.fields if not field.derived]
        self.positions = {field.name: at for at, field in enumerate(given)}
        pinned = form.pinned if form else ()
        self.absent = [
            UNSET if f.name in pinned else kind.absent(f.name, form) for f in given
        ]
        self.view: Viewed | None = form.source._form_ if form and form.is_view else None
        pins = self.view.pins if self.view else {}
        self.pins = [(at, pins[f.name]) for at, f in enumerate(given) if f.name in pins]
        self.locations = [at for at, field in enumerate(given) if field.location]


class _Builder(Walk):
    """Each piece of work leaves one value on `results`."""

    def __init__(
        self,
        language: Loaded,
        source: Source,
        free: Sequence[Node],
        locate: _Locate | None,
    ) -> None:
        super().__init__()
        self.language, self.source, self.locate = language, source, locate
        self.recipes: dict[object, _Recipe] = language.cache.setdefault(_Recipe, {})
        self.results: list[Any] = []
        self.outer: dict[Name | None, Binding] = {}
        """The free variables, and those that fields with no `scope` define."""
        self.tree: Any = None
        """The tree that was begun last, for messages."""
        names = Names()
        for variable in free:
            if (kind := language.kinds.get(type(variable))) is None:
                raise TypeError(
                    f"a free variable is a {describe(variable)}; give its package to from_text"
                )
            self.outer[names.take(variable, kind)] = Binding(None, variable)

    def build(self, tree: Tree) -> Any:
        finish(self.value(tree, None))
        return self.results.pop()

    # What `Walk` asks.

    def kind_of(self, value: Any) -> Kind | None:
        return value.kind if type(value) is Tree and value.name is None else None

    def key_of(self, value: Any) -> Any:
        return value.name if type(value) is Tree else None

    def read(self, node: Any, name: str) -> Any:
        return node.values.get(name)

    def contents(self, value: Any) -> tuple[Sequence[Any], Sequence[Any] | None]:
        if type(value) is Entries:
            return value.items, value.keys
        return value if type(value) is list else (), None

    def container(self, items: Sequence[Any], keys: Sequence[Any] | None) -> Any:
        return [*items] if keys is None else Entries([*keys], [*items])

    def announce(self, occurrence: Any) -> Binding:
        return Binding(occurrence)

    def is_visible(self, occurrence: Any) -> bool:
        name = occurrence.name
        is_known = name in self.outer or self.scopes.binder(name) is not None
        return is_known and occurrence.values is None

    def define_globally(self, binding: Binding) -> None:
        self.outer[binding.occurrence.name] = binding

    def enter(self, bindings: Sequence[Binding], group: Group | None) -> list[Scope]:
        """These are in scope all at once, so none could hide another."""
        firsts: dict[Name, Tree] = {}
        for tree in (binding.occurrence for binding in bindings):
            if (first := firsts.setdefault(tree.name, tree)) is not tree:
                line, _ = self.source.place(first.start)
                reason = f"{_shown(tree)} is defined twice; the first is on line {line}"
                raise Mistake(reason, tree.start)
        return super().enter(bindings, group)

    # Values.

    def value(self, value: Any, holder: Holder | None) -> Task | None:
        if (cls := type(value)) is Tree:
            return self._variable(value) if value.name else self._node(value, holder)
        if cls is list:
            return self._list(value, holder)
        if cls is Entries:
            return self._map(value)
        if cls is Binding:
            return self._use(value)
        if cls is Converted:
            return self._converted(value)
        self.results.append(value)
        return None

    def _list(self, items: list[Any], holder: Holder | None) -> Task:
        results, start = self.results, len(self.results)
        for item, inner in self.each(items, holder):
            if task := self.value(item, inner):
                yield task
        results[start:] = [tuple(results[start:])]

    def _map(self, entries: Entries) -> Task:
        found, region, owner = {}, self.region, self.tree
        for key, item in zip(entries.keys, entries.items):
            self.region = USES  # A key is always a use.
            if task := self.value(key, None):
                yield task
            self.region = region
            if task := self.value(item, None):
                yield task
            value, key = self.results.pop(), self.results.pop()
            try:
                check_depth(key)
                is_repeated = key in found
            except (Lost, TypeError, RecursionError) as error:
                raise _holds(owner, f"a map with a bad key: {error}") from None
            if is_repeated:
                raise _holds(owner, f"a map with the key {describe(key)} twice")
            found[key] = value
        self.results.append(FrozenMap(found))

    def _converted(self, converted: Converted) -> Task:
        owner = self.tree
        if task := self.value(converted.value, None):
            yield task
        if converted.cls is frozenset and not all(map(is_flag, self.results[-1])):
            raise _holds(owner, "a set of what is no scalar or member")
        self.results[-1] = converted.cls(self.results[-1])

    def _node(self, tree: Tree, holder: Holder | None) -> Task:
        kind, results = tree.kind, self.results
        assert kind and tree.values is not None
        values = tree.values
        turns = kind.simple_turns if kind.is_simple else self.turns(tree, kind, holder)
        for name, inner in turns:
            if name in values:
                self.tree, value = tree, values[name]
                if self.held:
                    value = self.held.pop((id(tree), name), value)
                if task := self.value(value, inner):
                    yield task
                values[name] = results.pop()
        results.append(self._allocate(tree, kind, values))

    def _allocate(self, tree: Tree, kind: Kind, values: dict[str, Any]) -> Any:
        if (recipe := self.recipes.get(tree.form or kind)) is None:
            recipe = self.recipes[tree.form or kind] = _Recipe(kind, tree.form)
        arguments, positions = recipe.absent.copy(), recipe.positions
        for at, pin in recipe.pins:
            arguments[at] = pin.fresh()
        for name, value in values.items():
            arguments[positions[name]] = value
        if self.locate and recipe.locations:
            location = self.locate(self.source.span(tree.start, tree.end))
            for at in recipe.locations:
                arguments[at] = location
        try:
            node = recipe.new(*arguments)
            return recipe.view.check(node) if recipe.view else node
        except Refusal as refusal:
            raise Mistake(refusal.reason, tree.start) from None
        except Exception as error:
            reason = str(error) or repr(error)
            # A field's error names the type itself.
            if not reason.startswith(f"{kind.info.key}."):
                reason = f"cannot build this {kind.info.key}: {reason}"
            raise Mistake(reason, tree.start) from error

    # Variables.

    def _variable(self, tree: Tree) -> Task | None:
        region, name = self.region, tree.name
        if region.group is not None and not (
            region.is_pattern and self.is_visible(tree)
        ):
            binding = self.hoisted(tree)
            return self._use(binding) if binding else self._define(tree)
        if tree.values is None:
            if scope := self.scopes.binder(name):
                return self._use(scope.result)
            if name in self.outer:
                return self._use(self.outer[name])
        if region.is_global:
            return self._define(tree)
        if tree.values is None:
            raise self._unknown(tree)
        if self.ignoring:
            return self._definition(tree)
        raise Mistake(
            f"{_shown(tree)} cannot be defined here; write its name alone", tree.start
        )

    def _use(self, binding: Binding) -> Task | None:
        if binding.meaning is not None:
            self.results.append(binding.meaning)
            return None
        if binding.home is None:
            tree = binding.occurrence
            raise Mistake(f"the definition of {_shown(tree)} uses itself", tree.start)
        return self._complete(binding)

    def _complete(self, binding: Binding) -> Task:
        yield self.at_home(binding, lambda: self._definition(binding.occurrence))
        binding.meaning = self.results[-1]

    def _define(self, tree: Tree) -> Task:
        region = self.region
        if not region.is_pattern:
            self.region = USES
        yield self._definition(tree)
        self.region = region
        self.define(tree.name, Binding(tree, self.results[-1]))

    def _definition(self, tree: Tree) -> Task:
        kind, name = tree.kind, tree.name
        assert name
        if kind is None:
            raise Mistake(
                f"{_shown(tree)} is defined here, and its name alone does not say what it is",
                tree.start,
            )
        if tree.values is None:
            form = kind.grammar.families.definitions.get(kind.spec)
            tree.values, tree.form = {}, form.spec if form else None
        if kind.name_field:
            tree.values.setdefault(kind.name_field, name[1])
        return self._node(tree, None)

    def _unknown(self, tree: Tree) -> Mistake:
        assert tree.name
        check_opener(self.source.text, tree.start, self.language.lexicon)
        known, scope = list[Any](), self.scopes.current
        while scope.level and len(known) < _MOST_SUGGESTED:
            known.append(scope.a)
            scope = scope.outer
        known += [*self.outer][:_MOST_SUGGESTED]
        sigil = tree.name[0]
        advice = suggestion(
            _spelled(tree.name), (_spelled(n) for n in known if n[0] == sigil)
        )
        advice = advice or "; define it, or give its variable in `free`"
        return Mistake(f"{_shown(tree)} is not in scope{advice}", tree.start)


def _holds(owner: Tree, what: str) -> Mistake:
    """A mistake in a container, which has no place of its own."""
    assert owner.kind
    return Mistake(f"this {owner.kind.info.key} has {what}", owner.start)


def _spelled(name: Name) -> str:
    sigil, word = name
    return "".join(token or word for token in sigil)


def _shown(occurrence: Tree) -> str:
    """A variable as messages name it."""
    assert occurrence.name
    return brief(_spelled(occurrence.name))

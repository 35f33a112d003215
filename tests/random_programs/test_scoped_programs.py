"""Random programs for recursive groups, graphs, located uses and pinned views."""

from collections import Counter

import lam
import pytest
import stubgen_runtime as rt
from stubgen_runtime.testing import nodes

LOCATED = """
enums: {Op: [Add, Mul]}
types:
  Var: {kind: var, fields: {name: {type: str, structural: ignore}}}
  Type: {fields: {name: str}}
  Expr:
    abstract: true
    fields:
      line: {type: int, default: -1, location: true, kw_only: true}
      ty: {type: Type | None, default: null, structural: annotation, kw_only: true}
  Use: {base: Expr, refers: var, fields: {var: Var}}
  Int: {base: Expr, fields: {value: int}}
  Bool: {base: Expr, fields: {value: bool}}
  Text: {base: Expr, fields: {value: str}}
  BinOp: {base: Expr, fields: {op: Op, a: Expr, b: Expr}}
  If: {base: Expr, fields: {test: Expr, a: Expr, b: Expr}}
  Fun:
    base: Expr
    fields: {params: {type: "list[Var]", structural: def, scope: [body]}, body: Expr}
  Let:
    base: Expr
    fields: {var: {type: Var, structural: def, scope: [body]}, value: Expr, body: Expr}
  Def: {fields: {var: {type: Var, structural: def, scope: all}, value: Expr}}
  LetRec: {base: Expr, fields: {defs: {type: "list[Def]", scope: [body]}, body: Expr}}
views:
  Times: {of: BinOp, equals: {op: Mul}}
  Big: {of: Int, equals: {value: 1000}}
  Scaled: {of: Times, where: {b: Big}}
"""
STATEMENTS = """
types:
  Var: {kind: var}
  Expr: {abstract: true}
  Use: {base: Expr, refers: var, fields: {var: Var}}
  Int: {base: Expr, fields: {value: int}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Stmt: {abstract: true}
  Break: {base: Stmt}
  Print: {base: Stmt, fields: {value: Expr}}
  Let: {base: Stmt, fields: {var: {type: Var, structural: def, scope: rest}, value: Expr}}
  For:
    base: Stmt
    fields: {var: {type: Var, structural: def, scope: [body]}, end: Expr, body: "list[Stmt]"}
  Function: {fields: {body: "list[Stmt]"}}
"""
ONLY_DEFINERS_USE = """
types:
  Type: {abstract: true}
  TypeVar: {base: Type, kind: var}
  Int: {base: Type}
  Var: {kind: var, fields: {ty: Type}}
  Expr: {abstract: true}
  Use: {base: Expr, refers: var, fields: {var: Var}}
  Num: {base: Expr, fields: {value: int}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Stmt: {abstract: true}
  Pass: {base: Stmt}
  Let: {base: Stmt, fields: {var: {type: Var, structural: def, scope: rest}, value: Expr}}
  Section: {base: Stmt, fields: {body: {type: "list[Stmt]", exports: true}}}
  Program:
    fields:
      types: {type: "list[TypeVar]", structural: def, scope: [body]}
      body: list[Stmt]
"""
WRAPPED_BINDERS = """
types:
  Var: {kind: var}
  Pattern: {abstract: true}
  Name: {base: Pattern, fields: {var: Var}}
  Wildcard: {base: Pattern}
  Unpack: {base: Pattern, fields: {items: "list[Pattern]"}}
  Program: {abstract: true}
  Use: {base: Program, refers: var, fields: {var: Var}}
  Num: {base: Program, fields: {value: int}}
  Arm: {fields: {pattern: {type: Pattern, structural: def, scope: [body]}, body: Program}}
  Match: {base: Program, fields: {value: Program, arms: "list[Arm]"}}
"""
HOISTED_TYPES = """
types:
  Var: {kind: var, fields: {size: Var | None}}
  Stmt: {abstract: true}
  Let: {base: Stmt, fields: {var: {type: Var, structural: def, scope: rest}}}
  Rec: {base: Stmt, fields: {vars: {type: "dict[str, Var]", structural: def, scope: all}}}
  Nest: {base: Stmt, fields: {body: {type: "list[Stmt] | None", exports: true}}}
  Body: {fields: {var: {type: Var, structural: def, scope: [body]}, body: "list[Stmt]"}}
"""
GRAPH = """
types:
  Value: {kind: var}
  Label: {kind: var}
  Inst: {fields: {result: {type: Value, structural: def, scope: all}, args: "list[Value]"}}
  Block:
    fields:
      label: {type: Label, structural: def, scope: all}
      insts: {type: "list[Inst]", exports: true}
      targets: list[Label]
  Function: {fields: {blocks: "list[Block]"}}
  Stmt: {abstract: true}
  Rec: {base: Stmt, fields: {insts: {type: "list[Inst]", scope: rest}}}
  Loop: {base: Stmt, fields: {var: {type: Value, structural: def, scope: [arg, rest]}, arg: Value}}
  Print: {base: Stmt, fields: {arg: Value}}
  Body: {fields: {rows: "list[list[Stmt]]"}}
"""


@pytest.fixture(scope="module")
def m(build):
    return build(LOCATED)


@pytest.fixture(scope="module")
def graph(build):
    return build(GRAPH)


@pytest.fixture(scope="module")
def programs(m, sample):
    return sample(nodes(m.Expr), 150)


def share_that_use_a_variable(roots, variable):
    """Among the programs that bind one."""
    binding = [root for root in roots if any(rt.structural_walk(root, variable))]
    assert len(binding) > len(roots) / 3
    used = (+rt.use_counts(root) for root in binding)
    return sum(variable in map(type, each) for each in used) / len(binding)


def test_most_programs_that_bind_a_variable_use_one(m, programs):
    assert share_that_use_a_variable(programs, m.Var) > 0.75


def test_so_do_those_with_bare_variables_and_those_that_lack_refers(build, sample):
    plain = build(LOCATED.replace("refers: var,", ""))
    for language in (lam, plain):
        roots = sample(nodes(language.Expr), 80)
        assert share_that_use_a_variable(roots, language.Var) > 0.75


def test_so_do_statements(build, sample):
    m = build(STATEMENTS)
    roots = sample(nodes(m.Function), 150)
    assert share_that_use_a_variable(roots, m.Var) > 0.6


@pytest.mark.parametrize(
    "schema", [ONLY_DEFINERS_USE, WRAPPED_BINDERS], ids=["definers", "patterns"]
)
def test_so_do_languages_in_which_a_use_is_hard_to_reach(build, sample, schema):
    m = build(schema)
    roots = sample(nodes(m.Program), 150)
    assert share_that_use_a_variable(roots, m.Var) > 0.6


def test_a_hoisted_variables_type_sees_only_what_is_above_its_list(build, sample):
    m = build(HOISTED_TYPES)
    roots = sample(nodes(m.Body), 60)
    for root in roots:
        rt.check_scopes(root)
    assert any(variable.size for variable in rt.structural_walk(roots, m.Var))


def test_recursive_groups_are_well_scoped_and_refer_forwards(m, programs):
    directions = set()
    for root in programs:
        rt.check_scopes(root)
        for group in rt.structural_walk(root, m.LetRec):
            order = {each.var: index for index, each in enumerate(group.defs)}
            for index, each in enumerate(group.defs):
                used = (order[v] for v in rt.free_vars(each.value) if v in order)
                directions |= {(other > index) - (other < index) for other in used}
    assert directions == {-1, 0, 1}


def test_annotations_and_locations_are_filled_in(m, programs):
    every = list(rt.structural_walk(programs, m.Expr))
    assert any(isinstance(node.ty, m.Type) for node in every)
    assert 0.05 < sum(node.line != -1 for node in every) / len(every) < 0.5


def test_a_graph_uses_the_labels_and_values_of_later_blocks(graph, sample):
    forwards = set()
    for function in sample(nodes(graph.Function), 50):
        rt.check_scopes(function)
        for index, block in enumerate(function.blocks):
            later = function.blocks[index + 1 :]
            defined = {b.label for b in later} | {
                i.result for b in later for i in b.insts
            }
            forwards |= set(map(type, defined.intersection(rt.free_vars(block))))
    assert forwards == {graph.Label, graph.Value}


def test_statements_pass_definitions_to_the_rest_of_their_own_list(graph, sample):
    bodies = sample(nodes(graph.Body), 150)
    for body in bodies:
        rt.check_scopes(body)
    assert any(rt.structural_walk(bodies, graph.Print))
    assert any(loop.arg is loop.var for loop in rt.structural_walk(bodies, graph.Loop))


def test_a_program_whose_hook_leaks_a_variable_is_not_given(build, sample):
    fields = "fields: {var: {type: Var, structural: def, scope: [body]}, "
    leaky = fields + "copy: {type: Expr, derive: same(body)}, "
    m = build(
        "hooks: HOOKS" + LOCATED.replace(fields, leaky), hooks="same = lambda x: x"
    )
    roots = sample(nodes(m.Let, max_size=6), 30)
    assert [rt.free_vars(root) for root in roots] == [[]] * 30


def test_pinned_values_are_given(m, sample):
    roots = sample(nodes(m.Scaled, max_size=8), 20)
    assert {(root.op, root.b.value) for root in roots} == {(m.Op.Mul, 1000)}


def test_weights(m, programs, sample):
    weights = {m.If: 20, m.Text: 10, m.LetRec: 0, m.Bool: 0.01}
    weighted = sample(nodes(m.Expr, weights=weights), 60)
    usual, counts = (
        Counter(map(type, rt.structural_walk(r))) for r in (programs, weighted)
    )
    assert usual[m.If] < 2 * usual[m.BinOp] and counts[m.If] > 4 * counts[m.BinOp] > 0
    assert counts[m.Text] > 2 * counts[m.Int] > 10 * counts[m.Bool]
    assert counts[m.LetRec] == 0


def test_bad_weights_are_refused(m):
    with pytest.raises(TypeError, match="weights are for node classes"):
        nodes(m.Expr, weights={m.Times: 2})
    with pytest.raises(ValueError, match="the weight of If must be a finite number"):
        nodes(m.Expr, weights={m.If: -1})

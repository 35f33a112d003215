import my_ext
import stubgen_runtime as rt
from stubgen_ir import ir


def doubled(m):
    root = m.Var.new("x")
    for _ in range(60):
        root = m.Add.new(root, root)
    return root


def test_an_ignored_field_is_printed_unless_it_holds_its_default():
    pair = my_ext.PairType.new(ir.AnyType.new(), ir.NoneType.new(), note="hi")
    text = "my_ext.PairType(first=ir.AnyType(), second=ir.NoneType(), note='hi')"
    assert repr(pair) == text
    assert rt.to_script(pair) == f"{text}\n"
    assert repr(pair.replace(note="")) == text.replace(", note='hi'", "")
    assert "loc=ir.SourceLoc(" in repr(
        pair.replace(loc=ir.SourceLoc.new("f", 1, 1, 1, 2))
    )


def test_repr_tells_variables_of_one_name_apart(m):
    x, other = m.Var.new("x"), m.Var.new("x")
    assert repr(m.Const.new([x, other, {x: m.Var.new("y")}, [other]])) == (
        "m.Const(value=(m.Var(name='x', ty=None), m.Var#2(name='x', ty=None), "
        "{m.Var(name='x', ty=None): m.Var(name='y', ty=None)}, "
        "(m.Var#2(name='x', ty=None),)))"
    )


def test_repr_is_cut_short(m):
    assert repr(doubled(m))[10_000:] == "..."
    assert repr(m.Const.new("a" * 50_000))[9_999:] == "a..."


def test_a_script_names_variables_and_shared_parts(m):
    x, other, odd = m.Var.new("x"), m.Var.new("x"), m.Var.new("if")
    shared = m.Add.new(x, other)
    root = m.Table.new(
        {odd: shared, "mode": m.Const.new([m.Mode.None_, shared, m.Var.new("a b")])}
    )
    assert rt.to_script(m.Call.new(m.Op.new("f"), [root])) == (
        "if_2 = m.Var(name='if', ty=None)\n"
        "x = m.Var(name='x', ty=None)\n"
        "x_2 = m.Var(name='x', ty=None)\n"
        "add = m.Add(a=x, b=x_2)\n"
        "var = m.Var(name='a b', ty=None)\n"
        "m.Call(\n"
        "    op=m.Op(name='f'),\n"
        "    args=(\n"
        "        m.Table(\n"
        "            entries={if_2: add, 'mode': m.Const(value=(m.Mode.None_, add, var))},\n"
        "        ),\n"
        "    ),\n"
        ")\n"
    )


def test_a_doubling_graph_takes_a_line_or_a_box_for_each_node(m):
    assert len(rt.to_script(doubled(m)).splitlines()) == 61
    assert rt.to_dot(doubled(m)).count(" -> ") == 120


def test_a_picture(m):
    x = m.Var.new('"&lt;\\', m.Type.new())
    root = m.Table.new({x: m.Const.new([1, 2]), "k": x})
    assert rt.to_dot(root).splitlines()[3:] == [
        r"""  n1 [label="m.Var\lname = '\"&amp;lt;\\\\'\lty = m.Type(of=None)\l", style=rounded]""",
        r'  n3 [label="m.Const\lvalue = (1, 2)\l"]',
        r'  n4 [label="FrozenMap\l", style=dashed]',
        r'  n4 -> n1 [label="key 0"]',
        r'  n4 -> n3 [label="value 0"]',
        r"""  n4 -> n1 [label="'k'"]""",
        r'  n5 [label="m.Table\l"]',
        r'  n5 -> n4 [label="entries"]',
        "}",
    ]

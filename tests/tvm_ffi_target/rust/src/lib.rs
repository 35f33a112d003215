//! What `test_rust.py` calls. Each function builds or reads nodes, and Python judges.

#![deny(warnings)]

mod every;
mod deeper {
    pub mod odd;
}

use deeper::odd;
use every::every::*;
use every::ir;
use tvm_ffi::{Any, Array, DLDataType, DLDataTypeExt, EnumRef, Map, ObjectRefCore, Result, String};

macro_rules! export {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        fn $name($($parameter: $type),*) -> Result<$result> $body
        tvm_ffi::tvm_ffi_dll_export_typed_func!($name, $name);
    )*};
}

macro_rules! values {
    ($($value:expr),* $(,)?) => { Array::<Any>::from(vec![$(Any::from($value.clone())),*]) };
}

fn dots(sizes: Array<i64>) -> Array<Shape> {
    sizes.into_iter().map(|size| Dot::new(size).into()).collect()
}

fn int32() -> Result<ir::PrimType> {
    ir::PrimType::from_required(DLDataType::try_from_str("int32")?)
}

export! {
    fn build_direct() -> Direct {
        Ok(Direct::new(
            true,
            -7,
            0.5,
            "a text that is too long to be inline",
            b"\x00\xff",
            DLDataType::try_from_str("float16x4")?,
            3i64,
            Dot::new(1),
            [Shape::from(Dot::new(2))],
            [(String::from("k"), Array::from([Dot::new(3)]))],
            Side::None(),
            Level::High(),
            Mark::Quote(),
            Some(String::from("é")),
            None,
            [None, Some(Dot::new(4))],
        ))
    }

    fn read_direct(n: Direct) -> Array<Any> {
        Ok(values![
            n.flag, n.number, n.ratio, n.text, n.data, n.dtype, n.anything, n.shape, n.shapes,
            n.table, n.side, n.level, n.mark, n.maybe_text.get(), n.maybe_ratio.get(), n.gaps,
        ])
    }

    fn side_name(side: Side) -> String { Ok(side.name().into()) }

    fn build_optionals(full: bool) -> MoreOptionals {
        if full {
            let numbers = Array::from([1, 2]);
            MoreOptionals::new(Shape::from(Dot::new(1)), 2, numbers, Side::Left(), "full")
        } else {
            MoreOptionals::new(None, None, None, None, "empty")
        }
    }

    fn read_optionals(n: MoreOptionals) -> Array<Any> {
        Ok(values![n.shape()?, n.number()?, n.numbers()?, n.side()?, n.text()?])
    }

    fn build_choices(extra: Array<Any>) -> Choices {
        Choices::new(
            String::from("a"),
            (),
            values![Dot::new(1), String::from("b")],
            Map::<Any, f64>::from([(String::from("c").into(), 1.5)]),
            values![1i64, String::from("one")],
            values![Dot::new(2), true],
            (),
            extra[0].clone(),
            5,
            9i64,
            1,
        )
    }

    fn read_choices(n: Choices) -> Array<Any> {
        Ok(values![
            n.atom()?, n.maybe_atom()?, n.atoms()?, n.by_atom()?, n.pair()?, n.maybe_pair()?,
            n.nothing()?, n.fraction()?, n.level()?, n.boxed()?, n.kind()?,
        ])
    }

    fn with_atom(n: Choices, atom: Array<Any>) -> Choices { n.with_atom(atom[0].clone()) }
    fn with_level(n: Choices, level: i64) -> Choices { n.with_level(level) }
    fn build_pair(items: Array<Any>) -> Pair { Pair::new(items) }
    fn read_pair(n: Pair) -> Array<Any> { Ok(n.pair.clone()) }

    fn build_row(sizes: Array<i64>) -> Row { Row::from_required(dots(sizes)) }
    fn build_sorted(sizes: Array<i64>) -> Sorted { Sorted::new(dots(sizes), "sorted", false) }
    fn with_items(row: Row, sizes: Array<i64>) -> Row { row.with_items(dots(sizes)) }
    fn build_symbol(text: String) -> Symbol { Symbol::new(text) }
    fn build_ready() -> Ready { Ready::from_required() }
    fn with_ty(n: Ready, ty: ir::Type) -> Ready { n.with_ty(ty) }

    fn build_guard(condition: ir::Expr) -> Guard {
        let loc = ir::UnknownLoc::new()?;
        let body = ir::SeqStmt::new(&loc, [ir::Stmt::from(ir::Evaluate::new(&loc, &condition))]);
        Guard::new(loc, condition, body)
    }

    fn build_loop(guard: Guard) -> ir::For {
        let (loc, ty) = (&guard.loc, int32()?);
        let number = |value: i64| ir::IntImm::new(loc, &ty, value);
        let body = ir::SeqStmt::new(loc, [ir::Stmt::from(&guard)]);
        let i = ir::Var::new(loc, &ty, "i");
        ir::For::new(loc, i, number(0), number(4), number(1), 0, body, Map::new())
    }

    fn find_op(name: String) -> ir::Op { ir::Op::new(name) }

    fn casts(row: Sorted) -> Array<Any> {
        let shape = Shape::from(&row);
        Ok(values![
            shape.same_as(&row),
            shape.clone().downcast::<Row>().is_ok(),
            shape.clone().downcast::<Dot>().is_ok(),
            Sorted::try_from(shape.clone()).is_ok(),
            Dot::try_from(shape).is_ok(),
        ])
    }

    fn build_keywords() -> odd::odd::OpaqueKeywords {
        let (t, f) = (true, false);
        let n = odd::odd::Keywords::new(1, "e", t, f, t, f, t, f, t, f, t, f, t, f, t, 2, 3, 4);
        odd::odd::OpaqueKeywords::new(
            n.r#type, n.r#else.clone(), n.self_, n.self__, n.crate_, n.base__, n.data__, n.base,
            n.None_, n.Some_, n.clone_, n.into_, n.obj, n.class, n.errno, n.int64_t, n.größe,
            n._1st_choice_, n.clone(),
        )?
        .with_type(n.r#type + 10)
    }

    fn use_functions() -> Array<Any> {
        let n = odd::odd::Functions::from_required(None, true, 1)?;
        let edited = n.with_bias_(odd::odd::Result_::new())?.with_with_bias(false)?;
        Ok(values![
            n.with_bias()?, edited.with_bias()?, edited.bias()?.is_some(), n.same_as(&edited),
            n.new_()?, n.from_required_()?, n.downcast_ref_()?, n.same_as_()?,
        ])
    }

    fn build_odd_types() -> Array<Any> {
        use odd::odd::{match_, Bare, ObjectObj_, Option_, Result_, Self_, Word};
        Ok(values![
            Option_::new(None, Result_::new())?,
            ObjectObj_::new(),
            Self_::new(),
            match_::new(),
            Bare::new(),
            odd::a_namespace::Thing::new(odd::mod_::Thing::new()),
            odd::_build_::Thing::new(),
            odd::λ::Thing::new(),
            Word::r#fn(),
            Word::Self_(),
            Word::get(),
        ])
    }
}

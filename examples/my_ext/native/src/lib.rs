//! Builds and edits a type that the schema `my_ext.yaml` adds to TVM.

mod generated;

use generated::ir::{PrimType, Var};
use generated::my_ext::PairType;
use tvm_ffi::{DLDataType, DLDataTypeExt, ObjectRefCore, Result};

fn prim(dtype: &str) -> Result<PrimType> {
    PrimType::from_required(DLDataType::try_from_str(dtype)?)
}

/// A variable that holds an `int32` and a `float32`.
fn pair_var(name: tvm_ffi::String) -> Result<Var> {
    let (first, second) = (prim("int32")?, prim("float32")?);
    // Each `PrimType` upcasts to the `Type` that its field holds.
    let pair = PairType::new(first.loc.clone(), &first, second, "from Rust");
    Ok(Var::new(&pair.loc, &pair, name))
}

/// The variable's type with an `int64` first. The variable keeps its own.
fn widened(var: Var) -> Result<PairType> {
    match var.ty.downcast_ref::<PairType>() {
        Some(pair) => pair.with_first(prim("int64")?),
        None => tvm_ffi::bail!(tvm_ffi::TYPE_ERROR, "{} is not a pair", var.name),
    }
}

tvm_ffi::tvm_ffi_dll_export_typed_func!(pair_var, pair_var);
tvm_ffi::tvm_ffi_dll_export_typed_func!(widened, widened);

// Reads, compares, hashes and copies a type that the schema my_ext.yaml adds to TVM.

#include <tvm/ffi/extra/structural_equal.h>
#include <tvm/ffi/extra/structural_hash.h>

#include "my_ext.h"

namespace ffi = tvm::ffi;

static ffi::String Note(ffi::ObjectRef type) {
  const auto* pair = type.as<my_ext::PairTypeObj>();
  if (pair == nullptr) TVM_FFI_THROW(TypeError) << type.GetTypeKey() << " is not a pair";
  return pair->note;
}

static bool Equal(ffi::Any a, ffi::Any b) { return ffi::StructuralEqual()(a, b); }

static int64_t Hash(ffi::Any node) { return static_cast<int64_t>(ffi::StructuralHash()(node)); }

static ffi::Any Copy(ffi::Any node) { return ffi::Function::GetGlobalRequired("ffi.DeepCopy")(node); }

TVM_FFI_DLL_EXPORT_TYPED_FUNC(note, Note);
TVM_FFI_DLL_EXPORT_TYPED_FUNC(equal, Equal);
TVM_FFI_DLL_EXPORT_TYPED_FUNC(hash, Hash);
TVM_FFI_DLL_EXPORT_TYPED_FUNC(copy, Copy);

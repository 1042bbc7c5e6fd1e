#include "engine/dlpack.hpp"

namespace saltation::engine {
namespace {

/// Whoever takes the tensor over renames its capsule.
constexpr auto unclaimed = "dltensor";

struct Export {
  std::shared_ptr<const LentField> field;
  std::vector<std::int64_t> shape;
  DLManagedTensor managed{};
};

void free_if_unclaimed(PyObject* capsule) {
  if (PyCapsule_IsValid(capsule, unclaimed) == 0) return;
  auto* managed = static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule, unclaimed));
  managed->deleter(managed);
}

}  // namespace

DLDevice place_of(Session& session) {
  return session.device().info().gpu ? DLDevice{kDLCUDA, own_gpu(session.ranks())}
                                     : DLDevice{kDLCPU, 0};
}

DLDataType data_type_of(Scalar type) {
  const DLDataTypeCode code = type == Scalar::float32 || type == Scalar::float64 ? kDLFloat
                              : type == Scalar::int32 || type == Scalar::int64   ? kDLInt
                                                                                 : kDLUInt;
  return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * size_of(type)), 1};
}

pybind11::capsule to_capsule(std::shared_ptr<const LentField> field, DLDevice place) {
  const FieldValues& values = field->values;
  auto owner = std::make_unique<Export>(Export{std::move(field), values.shape()});
  owner->managed = {{values.words.data(), place, static_cast<int>(owner->shape.size()),
                     data_type_of(values.type), owner->shape.data(), nullptr, 0},
                    owner.get(),
                    [](DLManagedTensor* self) { delete static_cast<Export*>(self->manager_ctx); }};
  return pybind11::capsule(&owner.release()->managed, unclaimed, free_if_unclaimed);
}

GivenField from_capsule(const pybind11::capsule& capsule) {
  const auto* managed =
      static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule.ptr(), unclaimed));
  if (managed == nullptr) throw pybind11::error_already_set();
  const DLTensor& tensor = managed->dl_tensor;
  const auto [code, bits, lanes] = tensor.dtype;
  if (code != kDLFloat || (bits != 32 && bits != 64) || lanes != 1)
    refuse_input("an array on the device must hold float32 or float64");
  const std::int64_t columns = tensor.ndim == 2 ? tensor.shape[1] : 1;
  const bool strided = tensor.strides != nullptr && tensor.ndim > 0;
  return {{static_cast<const std::byte*>(tensor.data) + tensor.byte_offset, bits == 64,
           strided ? tensor.strides[0] : columns, strided ? tensor.strides[tensor.ndim - 1] : 1},
          {tensor.shape, tensor.shape + tensor.ndim}};
}

}  // namespace saltation::engine

#pragma once

// Fields as the capsules that array libraries exchange.

#include <dlpack/dlpack.h>
#include <pybind11/pybind11.h>

#include "engine/session.hpp"

namespace saltation::engine {

DLDevice place_of(Session& session);
DLDataType data_type_of(Scalar type);

pybind11::capsule to_capsule(std::shared_ptr<const LentField> field, DLDevice place);
/// It holds while the capsule lives. Throws a bad-input Error unless it has floats or doubles.
GivenField from_capsule(const pybind11::capsule& capsule);

}  // namespace saltation::engine

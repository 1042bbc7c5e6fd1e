#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <string>

#include "base/error.hpp"

namespace saltation {

inline void check_cuda(cudaError_t code) {
  if (code == cudaSuccess) return;
  throw Error(ExitCode::machine, std::string("the GPU failed: ") + cudaGetErrorString(code));
}

/// Owns a CUDA handle, which is a pointer.
template <class Handle>
using CudaOwner = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

}  // namespace saltation

#pragma once

#include "kernels/cuda/launcher.cuh"
#include "kernels/particles/contact/models/built_in.hpp"

/// Instantiates the file's SALTATION_KERNELS for both tiers of a model.
#define SALTATION_BOTH_TIERS(Model)         \
  SALTATION_KERNELS(dem::Tuned<dem::Model>) \
  SALTATION_KERNELS(dem::Tuned<dem::Model::WithoutRolling>)

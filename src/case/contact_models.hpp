#pragma once

#include "case/case.hpp"
#include "kernels/particles/contact/models/compose.hpp"

namespace saltation {

/// All that the host needs to know of a model in kernels/particles/contact/models/all.hpp.
struct ContactModel {
  std::string_view name;
  Index index;
  bool hertzian, sticky, rolls;
  std::vector<dem::ContactKey> keys;
  std::vector<dem::HistoryField> history;
  dem::Coefficients (*coefficients)(const dem::PairProperties&);
  double (*range)(const dem::PairProperties&, double radius);
  /// A case may ask for a model not by name, but by giving its first key to a pair of the model
  /// that it `extends`. Messages then call it by what it `adds`.
  std::string_view extends, adds;
};

const std::vector<ContactModel>& contact_models();
/// The first model if there is none of this name.
const ContactModel& contact_model(std::string_view name);

/// In the tables of the general kernel and of any tuned one.
std::size_t bytes_of_a_pair();

}  // namespace saltation

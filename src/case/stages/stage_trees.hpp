#pragma once

#include <filesystem>
#include <list>
#include <span>
#include <vector>

#include "case/yaml/problems.hpp"

namespace saltation {

/// Makes each node below this its child's parent, as after a copy.
void link_parents(Node& node);

/// The item of a list, or the entry of a map, that has this key; else an absent node.
const Node& item_of(const Node& collection, std::string_view key);

/// The tree of each stage of a case. All stages list the same materials, shapes, pairs, groups,
/// bonds, sinks and walls in one order, so that what a run knows by its index carries over.
class StageTrees {
 public:
  /// From a tree that is not yet conformed. Throws an Error if a stage does not fit the key table,
  /// or changes what a run cannot.
  StageTrees(Node root, const std::filesystem::path& folder, Problems& problems);

  [[nodiscard]] std::size_t size() const { return written_.size(); }
  /// Its entry of `stages`, with the values of `set` in SI.
  [[nodiscard]] const Node& entry(std::size_t stage) const;
  /// With its own `set` and all earlier ones, and only the items that it has.
  [[nodiscard]] const Node& written(std::size_t stage) const { return written_.at(stage); }
  /// With the items of all stages, as they were last written or first will be.
  [[nodiscard]] const Node& complete(std::size_t stage) const { return complete_.at(stage); }

  /// What is read for the last of the stages that begin at these times. It is complete, and the
  /// walls are active only while their stages have them. Link it once it has its place.
  [[nodiscard]] Node tree(std::span<const double> begins) const;

  /// Throws the lines of an error again, each with the name of the stage that it comes from. A
  /// line that lies outside all stages is put down to `stage`, unless that is the first.
  [[noreturn]] void refuse(const Error& error, std::size_t stage) const;

 private:
  void apply_sets(Node root, const std::filesystem::path& folder, Problems& problems);
  void complete_trees();

  std::list<Node> holder_;  ///< A root of the list `stages`, which stays where it is.
  std::vector<Node> written_, complete_;
};

}  // namespace saltation

#include "case/load.hpp"

#include <utility>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "case/conform.hpp"
#include "case/fingerprint.hpp"
#include "case/overrides.hpp"
#include "case/sections.hpp"
#include "case/yaml.hpp"
#include "case/yaml_text.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

constexpr int newest_format = 1;

void read_name(Draft& draft) {
  const Node& name = draft.root["name"];
  draft.result.name = name.text;
  if (name.valid && (name.text == "." || name.text == ".." ||
                     name.text.find_first_of("/\\") != std::string::npos)) {
    draft.problems.error(name,
                         "{} cannot name a folder under output/; write a name without slashes",
                         in_quotes(name.text));
  }
}

void read_domain(Draft& draft) {
  const Node& node = draft.root["domain"];
  Domain& domain = draft.result.domain;
  domain = {node["min"].vector(), node["max"].vector(), {}};
  const auto box = read_box(node, draft.problems);
  if (!node["periodic"].valid) return;
  draft.domain = box;
  for (const Node& axis : node["periodic"].children) {
    if (std::exchange(domain.periodic.at(axis.text[0] - 'x'), true)) {
      draft.problems.error(axis, "{} is repeated; name each axis once", in_quotes(axis.text));
    }
  }
}

Case read_case(Node& root, Problems& problems, std::optional<Legacy> legacy) {
  Draft draft{root, problems};
  draft.result.legacy = std::move(legacy);
  for (const auto read :
       {read_name,   read_domain,    read_grid,   inherit_materials,  read_materials,
        read_walls,  inherit_poses,  read_solids, read_heat,          read_borders,
        read_fluid,  inherit_groups, read_groups, read_sinks,         read_contacts,
        read_traits, read_coupling,  read_probes, check_column_names, check_output}) {
    read(draft);
  }
  problems.throw_if_any();
  draft.result.seed = std::stoull(root["seed"].text);
  draft.result.gravity = root["gravity"].vector();
  read_execution(draft);
  read_time(draft);
  check_prescribed_speed(draft);
  problems.throw_if_any();
  read_output(draft);
  read_stop_when(draft);
  problems.throw_if_any();
  warn_of_unit_slips(draft);
  draft.result.warnings = problems.warnings();
  sort_keys(root);
  draft.result.resolved_yaml = write_yaml(root);
  draft.result.physics = physics_of(root);
  return std::move(draft.result);
}

}  // namespace

void check_format(const Node& root) {
  const Node& format = root["format"];
  if (parse_number(format.text).value_or(0) <= newest_format) return;
  refuse_at(
      format.place, format.place.line, format.place.column,
      fmt::format("format: {} is newer than this version reads, which is {}; update saltation",
                  excerpt(format.text), newest_format));
}

std::string text_of(const fs::path& file) {
  std::ifstream input = open_input(file);
  std::string yaml;
  std::array<char, 1 << 16> block{};
  while (input && yaml.size() <= max_case_bytes) {
    input.read(block.data(), block.size());
    yaml.append(block.data(), static_cast<std::size_t>(input.gcount()));
  }
  return yaml;
}

CaseFile::CaseFile(const fs::path& file, const std::vector<std::string>& overrides)
    : CaseFile(text_of(file), file, overrides) {}

CaseFile::CaseFile(std::string_view yaml, const fs::path& pretend_file,
                   const std::vector<std::string>& overrides,
                   const std::vector<const Node*>& settings)
    : sources_{pretend_file.string()},
      root_(parse_yaml(yaml, {sources_.front(), 1, 1}, problems_)) {
  if (root_.kind != Node::Kind::map) {
    refuse_at({sources_.front(), 1, 1}, 1, 1,
              "this is not a case; write keys such as \"domain:\" and \"time:\", one to a line");
  }
  if (root_["case"].given() && !root_["domain"].given()) {
    refuse_at({sources_.front(), 1, 1}, 1, 1,
              "this is a sweep, not a case; give it to saltation sweep");
  }
  for (const std::string& setting : overrides) {
    apply_override(root_, setting, {sources_.emplace_back("--set " + excerpt(setting, 200))},
                   problems_);
  }
  for (const Node* setting : settings) apply_setting(root_, *setting, problems_);
  check_format(root_);
  named_ = root_["name"].given();
  if (!named_) root_.at("name").set_text(pretend_file.stem().string());
  conform(root_, pretend_file.parent_path(), problems_);
}

fs::path CaseFile::start_from() const {
  return root_["start_from"].valid ? root_["start_from"].text : "";
}

void CaseFile::refuse_start(const std::string& reason) {
  problems_.error(root_["start_from"], "{}", reason);
  problems_.throw_if_any();
  throw std::logic_error("an error went unreported");
}

Case CaseFile::read(std::optional<Legacy> legacy) {
  if (!start_from().empty() && !legacy) refuse_start("this command cannot use it; remove it");
  Case result = read_case(root_, problems_, std::move(legacy));
  // Renaming the file is no change to the case.
  if (!named_) result.physics.settings.erase("name");
  return result;
}

Case parse_case(std::string_view yaml, const fs::path& pretend_file,
                const std::vector<std::string>& overrides) {
  return CaseFile(yaml, pretend_file, overrides).read();
}

Case load_case(const fs::path& file, const std::vector<std::string>& overrides) {
  return CaseFile(file, overrides).read();
}

}  // namespace saltation

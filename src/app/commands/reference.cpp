#include "app/commands.hpp"

#include <fmt/core.h>

#include <map>

#include "base/log.hpp"
#include "case/schema/keys.hpp"

namespace saltation {
namespace {

constexpr auto introduction = R"(# Case reference

Every key of a case file. [The case file](cases.md) has units, rules and limits, and says how the keys
work together. `saltation schema --markdown` prints this page from the table that the parser reads.

- A bare number is SI. Paths start from the case file's folder.
- Of the keys marked *this or*, *one shape*, *one source* and so on, write exactly one.
- A heading is the path of a map, less the names of list items. Maps that serve several keys come last.
- Where the default is blank, the key may be left out.)";

constexpr std::string_view top = case_key.type.section;

bool opens_section(const Key& key) { return !keys_of(key.type.section).empty(); }

std::string range_of(const Range& range) {
  if (range.low == -largest_value) return "";
  if (range.low == smallest_value) return " > 0";
  // Counts end at 1e15, and seeds at 2^64.
  if (range.high >= 1e15) return fmt::format(" ≥ {}", range.low);
  return fmt::format(" from {} to {}", range.low, range.high);
}

std::string default_of(const Key& key, std::string_view section) {
  if (key.need == Need::for_grains) return "*required with grains*";
  if (key.need == Need::optional) {
    if (!key.choice.empty()) return fmt::format("*at most one {}*", key.choice);
    return key.fallback.empty() ? "" : fmt::format("`{}`", key.fallback);
  }
  if (key.choice.empty()) return "*required*";
  Words others = key_names(section, key.choice);
  std::erase(others, key.name);
  return others.size() == 1 ? fmt::format("*this or* `{}`", others.front())
                            : fmt::format("*one {}*", key.choice);
}

class ReferenceWriter {
 public:
  ReferenceWriter() { find_uses(top); }

  void print() const {
    inform(introduction);
    print_tree(top);
    for (const auto& [section, uses] : uses_) {
      if (uses.size() > 1) print_tree(section);
    }
  }

 private:
  struct Use {
    std::string_view section, key;
  };

  void find_uses(std::string_view section) {
    for (const Key& key : keys_of(section)) {
      if (!opens_section(key)) continue;
      std::vector<Use>& uses = uses_[key.type.section];
      uses.push_back({section, key.name});
      if (uses.size() == 1) find_uses(key.type.section);
    }
  }

  [[nodiscard]] bool is_shared(std::string_view section) const {
    return uses_.at(section).size() > 1;
  }

  /// A section that several keys share goes by its own name.
  [[nodiscard]] std::string path_of(std::string_view section) const {
    return is_shared(section) ? std::string(section) : path_of(uses_.at(section).front());
  }
  [[nodiscard]] std::string path_of(Use use) const {
    return (use.section == top ? "" : path_of(use.section) + ".") + std::string(use.key);
  }

  [[nodiscard]] std::string form_of(const Key& key) const {
    const Type& type = key.type;
    std::vector<std::string> forms;
    for (const std::string_view word : split_words(type.words))
      forms.push_back(fmt::format("`{}`", word));
    if (type.scalar != Type::Scalar::none)
      forms.push_back(scalar_name(type) + range_of(type.range));
    if (opens_section(key))
      forms.push_back(fmt::format("[a map](#{})", replaced(path_of(type.section), ".", "")));
    return with_count(type, alternatives({forms.begin(), forms.end()})) +
           (type.tabled ? ", or `{table: [[time, value], ...]}`" : "");
  }

  [[nodiscard]] std::string heading_of(std::string_view section) const {
    if (section == top) return "## The top level";
    const std::string path = path_of(section);
    if (!is_shared(section))
      return fmt::format("{} `{}`", path.find('.') == std::string::npos ? "##" : "###", path);
    std::string users;
    for (const Use use : uses_.at(section))
      users += fmt::format("{}`{}`", users.empty() ? "" : ", ", path_of(use));
    return fmt::format("## `{}`\n\nUnder {}.", path, users);
  }

  void print_tree(std::string_view section) const {
    inform("\n{}\n\n| key | form | default | meaning |\n| --- | --- | --- | --- |",
           heading_of(section));
    for (const Key& key : keys_of(section)) {
      if (key.need == Need::unavailable) continue;
      inform("| `{}` | {} | {} | {} |", key.name, form_of(key), default_of(key, section), key.help);
    }
    for (const Key& key : keys_of(section)) {
      if (opens_section(key) && !is_shared(key.type.section)) print_tree(key.type.section);
    }
  }

  std::map<std::string_view, std::vector<Use>> uses_;  ///< The keys that open each section.
};

}  // namespace

void print_reference() { ReferenceWriter().print(); }

}  // namespace saltation

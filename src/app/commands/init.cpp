#include "app/commands.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/example_files.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "case/yaml/yaml.hpp"
#include "output/files.hpp"

namespace saltation {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".yaml";

std::string file_of(std::string_view example) { return fmt::format("{}{}", example, extension); }

Node tree_of(std::string_view file) {
  Problems problems;
  return parse_yaml(example_files().at(file), {file, 1, 1}, problems);
}

/// The first sentence of the comment that it starts with.
std::string summary_of(std::string_view text) {
  std::string comment;
  while (text.starts_with("# ")) {
    const std::size_t end = text.find('\n');
    comment += std::string(text.substr(2, end - 2)) + ' ';
    text.remove_prefix(std::min(end, text.size() - 1) + 1);
  }
  return comment.substr(0, comment.find(". "));
}

void list_examples() {
  const Words names = example_names();
  const std::size_t width = std::ranges::max(names, {}, &std::string_view::size).size();
  inform("Copy one of these with: saltation init EXAMPLE [FOLDER]\n");
  for (const std::string_view name : names)
    inform("{:{}}  {}", name, width, summary_of(example_files().at(file_of(name))));
}

/// Adds the files that `node` names, and those that they name in turn.
void add_named_files(const Node& node, Words& files) {
  for (const Node& child : node.children) add_named_files(child, files);
  const auto file = example_files().find(node.text);
  if (file == example_files().end() || contains(files, file->first)) return;
  files.push_back(file->first);
  if (file->first.ends_with(extension)) add_named_files(tree_of(file->first), files);
}

[[noreturn]] void refuse_to_replace(const fs::path& path, std::string_view example) {
  refuse_input(
      "{} is in the way, so nothing was copied; move it, or name a new folder, "
      "as in: saltation init {} FOLDER",
      path.string(), example);
}

/// A mesh that another example has brought is as good as a new copy.
Words files_to_write(const Words& files, const fs::path& folder, std::string_view example) {
  Words missing;
  for (const std::string_view file : files) {
    const fs::path path = folder / file;
    for (fs::path above = path.parent_path(); above.has_relative_path();
         above = above.parent_path()) {
      if (fs::exists(above) && !fs::is_directory(above)) refuse_to_replace(above, example);
    }
    if (fs::exists(fs::symlink_status(draft_of(path)))) refuse_to_replace(draft_of(path), example);
    if (!fs::exists(fs::symlink_status(path))) {
      missing.push_back(file);
    } else if (file == files.front() || !fs::is_regular_file(path) ||
               read_whole(path) != example_files().at(file)) {
      refuse_to_replace(path, example);
    }
  }
  return missing;
}

std::string_view command_for(const Node& root) {
  if (root["domain"].given()) return "saltation run";
  return root["case"].given() ? "saltation sweep" : "python3 -m saltation calibrate";
}

}  // namespace

Words example_names() {
  Words names;
  for (const auto& [file, content] : example_files()) {
    if (file.ends_with(extension) && file.find('/') == std::string_view::npos)
      names.push_back(file.substr(0, file.size() - extension.size()));
  }
  return names;
}

void init(const InitOptions& options) {
  if (options.example.empty()) return list_examples();
  std::string_view example = options.example;
  if (example.ends_with(extension)) example.remove_suffix(extension.size());
  if (!contains(example_names(), example)) {
    refuse_input("there is no example {}; {}", in_quotes(example),
                 suggestion(example, example_names()));
  }
  const std::string first = file_of(example);
  const Node root = tree_of(first);
  Words files{first};
  add_named_files(root, files);
  for (const std::string_view file : files_to_write(files, options.folder, example)) {
    const fs::path path = fs::absolute(options.folder / file);
    make_folder(path.parent_path());
    write_whole(path, example_files().at(file));
    inform("Wrote {}", (options.folder / file).string());
  }
  inform("Next: {} {}", command_for(root), (options.folder / first).string());
}

}  // namespace saltation

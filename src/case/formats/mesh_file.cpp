#include "case/formats/mesh_file.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/file_format.hpp"
#include "base/line_reader.hpp"
#include "base/text.hpp"

namespace saltation {
namespace {

/// What a file that could not be read is instead, and what to do, or nothing.
std::string mistaken_format(std::istream& input, const std::string& name, bool named_obj) {
  input.clear();
  const std::string head = read_up_to(input.seekg(0), 4096);
  // The name tells a 3MF model from other archives, but not whether a file is compressed.
  auto format = format_by_signature(head);
  const auto named = format_by_extension(name);
  if (named && (!format || format->unpacker.empty())) format = named;
  if (format && format->unpacker.empty())
    return fmt::format("this is {}, which is not read; export it as STL or OBJ", format->name);
  if (format) return fmt::format("this is {}; unpack it with {}", format->name, format->unpacker);
  const auto has = [&](std::string_view text) { return head.find(text) != std::string::npos; };
  if (named_obj && has("facet normal")) return "this is STL, not OBJ; end its name in .stl";
  if (!named_obj && has("\nv ") && !is_binary(head))
    return "this is OBJ, not STL; end its name in .obj";
  return "";
}

}  // namespace

std::vector<Triangle> read_mesh_file(const std::filesystem::path& file) {
  const std::string name = file.string();
  const bool named_obj = lower_case(name).ends_with(".obj");
  std::ifstream input = open_input(file);
  try {
    return named_obj ? read_obj(input, name) : read_stl(input, name);
  } catch (const Error&) {
    const std::string mistake = mistaken_format(input, name, named_obj);
    if (mistake.empty()) throw;
    refuse_input(name + ": " + mistake);
  }
}

}  // namespace saltation

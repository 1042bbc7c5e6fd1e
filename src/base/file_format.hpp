#pragma once

#include <optional>
#include <string_view>

namespace saltation {

/// A kind of file that users hand over in place of a table or a mesh.
struct FileFormat {
  std::string_view name;        ///< With its article, as in "a PLY mesh".
  std::string_view signature;   ///< What its first bytes are, if that tells.
  std::string_view extensions;  ///< In lower case, between spaces.
  std::string_view unpacker;    ///< The command that opens it, if it is a wrapper.
};

/// By a file's first bytes. Other text may begin alike, so this is for explaining a refusal.
std::optional<FileFormat> format_by_signature(std::string_view head);
std::optional<FileFormat> format_by_extension(std::string_view file_name);

/// Whether they hold control bytes that no text of one byte to a letter has.
bool is_binary(std::string_view head);

}  // namespace saltation

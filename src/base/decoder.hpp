#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace saltation {

/// Turns bytes into UTF-8, a block at a time. ICU tells the form of Unicode, with or without a
/// byte-order mark, and converts it. Bytes that are not Unicode are Windows-1252.
class Decoder {
 public:
  /// `head` is the first block.
  explicit Decoder(std::string_view head);

  /// A character that the end of a block cuts in two comes with the next.
  std::string operator()(std::string_view block, bool is_last);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

}  // namespace saltation

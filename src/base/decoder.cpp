#include "base/line_reader.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <span>

#include "base/error.hpp"

namespace saltation {
namespace {

void check(UErrorCode status) {
  if (U_SUCCESS(status)) return;
  throw Error(ExitCode::machine,
              std::string("ICU cannot decode text (") + u_errorName(status) + "); reinstall it");
}

/// ICU's guesses at code pages are left aside: they go by the letters of prose, and take a table
/// of numbers in UTF-8 for Latin-1.
UConverter* open_converter(std::string_view head) {
  constexpr int mere_chance = 10;
  constexpr std::size_t telling_bytes = 32;
  head = head.substr(0, telling_bytes);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), head.data(), static_cast<int>(head.size()), &status);
  int count = 0;
  const UCharsetMatch** first = ucsdet_detectAll(detector.getAlias(), &count, &status);
  // Some versions take it for an error that nothing matches.
  status = U_ZERO_ERROR;
  const std::span matches(first, count);
  const auto best = std::ranges::find_if(matches, [&](const UCharsetMatch* match) {
    return std::string_view(ucsdet_getName(match, &status)).starts_with("UTF-16") &&
           ucsdet_getConfidence(match, &status) > mere_chance;
  });
  UConverter* converter =
      ucnv_open(best == matches.end() ? "UTF-8" : ucsdet_getName(*best, &status), &status);
  check(status);
  return converter;
}

/// A replacement character would not do: in Windows-1252 one such byte is all that tells "4 µm"
/// from "4 m" with a no-break space.
void as_windows_1252(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes,
                     std::int32_t count, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  const icu::UnicodeString text(bytes, count, "windows-1252");
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(output, text.getBuffer(), text.length(), 0, status);
}

}  // namespace

Decoder::Decoder(std::string_view head) : converter_(open_converter(head), ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(), as_windows_1252, nullptr, nullptr, nullptr, &status);
  check(status);
}

std::string Decoder::operator()(std::string_view block, bool is_last) {
  constexpr std::size_t most_held_over = 4;
  std::u16string units(most_held_over + block.size(), u'\0');
  char16_t* end = units.data();
  const char* start = block.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, units.data() + units.size(), &start,
                 block.data() + block.size(), nullptr, is_last, &status);
  check(status);
  std::string text;
  return icu::UnicodeString(units.data(), static_cast<int>(end - units.data())).toUTF8String(text);
}

}  // namespace saltation

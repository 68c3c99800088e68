// Prints millions of rows of text and numbers, with one check for room in each.

#ifndef TILEPROOF_TRACE_ROWWRITER_H
#define TILEPROOF_TRACE_ROWWRITER_H

#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <charconv>
#include <vector>

namespace tileproof::trace {

class RowWriter {
public:
  explicit RowWriter(llvm::raw_ostream &out) : out(out) {}
  RowWriter(const RowWriter &) = delete;
  ~RowWriter() { flush(); }

  /// Takes strings and unsigned numbers. Inlining gives it literals' lengths.
  template <typename... Parts>
  [[gnu::always_inline]] void write(const Parts &...parts) {
    size_t most = (mostBytes(parts) + ...);
    if (used + most > buffer.size()) {
      flush();
      buffer.resize(std::max(most, chunkBytes));
    }
    char *at = buffer.data() + used;
    ((at = put(at, parts)), ...);
    used = at - buffer.data();
  }

private:
  static constexpr size_t chunkBytes = size_t{1} << 16;
  static constexpr size_t maxDigits = 20;

  static size_t mostBytes(std::string_view text) { return text.size(); }
  static size_t mostBytes(uint64_t) { return maxDigits; }
  static char *put(char *at, std::string_view text) {
    return std::ranges::copy(text, at).out;
  }
  static char *put(char *at, uint64_t number) {
    return std::to_chars(at, at + maxDigits, number).ptr;
  }

  void flush() {
    out.write(buffer.data(), used);
    used = 0;
  }

  llvm::raw_ostream &out;
  std::vector<char> buffer;
  size_t used = 0;
};

} // namespace tileproof::trace

#endif

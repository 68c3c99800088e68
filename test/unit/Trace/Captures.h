// Makes and opens the captures of the trace tests.

#ifndef TILEPROOF_TEST_UNIT_TRACE_CAPTURES_H
#define TILEPROOF_TEST_UNIT_TRACE_CAPTURES_H

#include "Trace/Encoder.h"
#include "Trace/Export.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>

namespace tileproof::trace {

using Words = std::vector<uint32_t>;
using Strings = std::vector<std::string>;

constexpr Header core02 = {{{0, 2}, UnitKind::Core}, 1};
constexpr uint32_t filler = 0xfefefefe;

/// A packet that is padded with filler.
inline Words packet(Header header, Words payload) {
  payload.insert(payload.begin(), header.encode());
  payload.resize(packetWords, filler);
  return payload;
}

inline Words joined(std::initializer_list<Words> parts) {
  Words words;
  for (const Words &part : parts)
    llvm::append_range(words, part);
  return words;
}

inline Capture opened(const Words &words, const CaptureOptions &options = {}) {
  llvm::Expected<Capture> capture = Capture::open(CaptureFile(words), options);
  if (!capture)
    llvm::report_fatal_error(capture.takeError());
  return std::move(*capture);
}

template <typename Subject>
std::string printed(void (*print)(const Subject &, llvm::raw_ostream &),
                    const Subject &subject) {
  std::string text;
  llvm::raw_string_ostream out(text);
  print(subject, out);
  return text;
}

/// The span table without its heading.
inline std::string spanRows(const Capture &capture) {
  return llvm::StringRef(printed(exportSpanCsv, capture))
      .split('\n')
      .second.str();
}

inline Strings warningsOf(const Words &words,
                          const CaptureOptions &options = {}) {
  Capture capture = opened(words, options);
  return summarize(capture).warnings;
}

} // namespace tileproof::trace

#endif

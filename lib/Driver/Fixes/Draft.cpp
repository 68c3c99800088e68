#include "Driver/Fixes/Draft.h"

#include "Driver/Pipeline.h"

#include <numeric>

namespace tileproof::fix {

Draft::Draft(const SourceText &original, std::shared_ptr<Pipeline> current,
             std::vector<uint32_t> origins)
    : original(&original), current(std::move(current)),
      origins(std::move(origins)) {}

const SourceText &Draft::source() const { return *current->source; }

Draft::Draft(const std::shared_ptr<Pipeline> &original)
    : Draft(*original->source, original,
            std::vector<uint32_t>(original->source->text().size() + 1)) {
  std::iota(origins.begin(), origins.end(), 0);
}

std::optional<Draft> Draft::with(Splices splices) const {
  std::ranges::sort(splices, {}, [](const Splice &each) {
    return std::pair(each.begin, each.end);
  });
  std::string text;
  std::vector<uint32_t> from;
  size_t done = 0;
  auto keepUpTo = [&](size_t end) {
    text += source().text().slice(done, end);
    llvm::append_range(from, llvm::ArrayRef(origins).slice(done, end - done));
  };
  for (const Splice &splice : splices) {
    if (splice.begin < done)
      return std::nullopt;
    keepUpTo(splice.begin);
    text += splice.text;
    from.resize(text.size(), added);
    done = splice.end;
  }
  keepUpTo(origins.size());
  return Draft(*original, current->withText(text), std::move(from));
}

OpId Draft::originOf(OpId at) const {
  uint32_t offset = at.start() ? origins[source().offsetOf(at.start())] : added;
  return offset == added ? OpId() : original->positionAt(offset);
}

std::vector<Edit> Draft::edits() const {
  std::vector<Edit> all;
  std::string text;
  uint32_t expected = 0;
  for (auto [index, origin] : llvm::enumerate(origins)) {
    if (origin == added) {
      text += source().text()[index];
      continue;
    }
    if (origin != expected || !text.empty())
      all.push_back({original->positionAt(expected),
                     original->positionAt(origin), std::exchange(text, {})});
    expected = origin + 1;
  }
  return all;
}

} // namespace tileproof::fix

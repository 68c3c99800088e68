#include "Diagnostics/SourceText.h"

#include "Support/Files/InputFile.h"

#include <algorithm>

namespace tileproof {

llvm::Expected<SourceText> SourceText::load(const std::string &path) {
  auto contents = readText(path, maxBytes);
  if (!contents)
    return contents.takeError();
  return SourceText(path == "-" ? "<stdin>" : path, std::move(*contents));
}

SourceText::SourceText(std::string name,
                       std::unique_ptr<llvm::MemoryBuffer> contents)
    : fileName(std::move(name)), contents(std::move(contents)) {}

llvm::StringRef SourceText::text() const {
  llvm::StringRef text = contents->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

const std::vector<llvm::StringRef> &SourceText::allLines() const {
  if (lines.empty()) {
    llvm::SmallVector<llvm::StringRef, 0> parts;
    text().split(parts, '\n');
    lines.assign(parts.begin(), parts.end());
  }
  return lines;
}

llvm::StringRef SourceText::line(uint32_t number) const {
  if (number == 0 || number > allLines().size())
    return {};
  return lines[number - 1].rtrim('\r');
}

size_t SourceText::offsetOf(Position at) const {
  if (!at)
    return 0;
  if (at.line > allLines().size())
    return text().size();
  llvm::StringRef contents = line(at.line);
  return contents.begin() - text().begin() +
         std::min<size_t>(std::max(at.column, 1U) - 1, contents.size());
}

Position SourceText::positionAt(size_t offset) const {
  const char *place = text().begin() + offset;
  auto next =
      std::ranges::upper_bound(allLines(), place, {}, &llvm::StringRef::data);
  return {static_cast<uint32_t>(next - allLines().begin()),
          static_cast<uint32_t>(place - std::prev(next)->data() + 1)};
}

} // namespace tileproof

#include "lsp/Document.h"

#include "Visa/Check.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using llvm::StringRef;

namespace tileproof::lsp {

Document::Document(const std::string &name, StringRef text)
    : contents(name, llvm::MemoryBuffer::getMemBufferCopy(text)),
      visa(visa::isVisa(contents)), characters(contents.text()) {
  // This also cuts the source's lines, before threads share them.
  codes.resize(text.count('\n') + 1);
  for (auto [index, code] : llvm::enumerate(codes))
    code = contents.line(index + 1).split("//").first;
}

StringRef Document::code(uint32_t line) const {
  return line == 0 || line > codes.size() ? StringRef() : codes[line - 1];
}

bool isWordCharacter(char each) {
  return llvm::isAlnum(each) || each == '_' || each == '.' || each == '$';
}

Word Document::wordAt(Position at) const {
  StringRef line = code(at.line);
  auto isSigil = [](char each) { return StringRef("%@^#!").contains(each); };
  size_t begin = at.column - 1;
  if (begin > line.size())
    return {at, ""};
  begin += begin < line.size() && isSigil(line[begin]);
  size_t end =
      begin + line.drop_front(begin).take_while(isWordCharacter).size();
  while (begin > 0 && isWordCharacter(line[begin - 1]))
    --begin;
  begin -= begin > 0 && isSigil(line[begin - 1]);
  return {{at.line, static_cast<uint32_t>(begin + 1)}, line.slice(begin, end)};
}

/// The units of UTF-16 that a byte of UTF-8 adds.
static int unitsOf(char byte) {
  if ((byte & 0xC0) == 0x80)
    return 0;
  return llvm::getNumBytesForUTF8(byte) == 4 ? 2 : 1;
}

Position Document::fromEditor(llvm::lsp::Position at) const {
  auto number = static_cast<uint32_t>(at.line) + 1;
  StringRef line = contents.line(number);
  uint32_t bytes = 0;
  for (int left = at.character;
       bytes < line.size() && (left -= unitsOf(line[bytes])) >= 0;)
    ++bytes;
  return {number, bytes + 1};
}

llvm::lsp::Position Document::toEditor(Position at) const {
  if (!at)
    return {};
  StringRef before = contents.line(at.line).take_front(at.column - 1);
  return {static_cast<int>(at.line - 1),
          static_cast<int>(characters.utf16Units(before))};
}

llvm::lsp::Range Document::rangeOf(Word word) const {
  Position end = word.at;
  end.column += word.text.size();
  return {toEditor(word.at), toEditor(end)};
}

} // namespace tileproof::lsp

#include "Reader/TextLayer.h"

#include "llvm/ADT/StringExtras.h"

namespace tileproof {

static size_t endOfString(llvm::StringRef text, size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at)
    at += text[at] == '\\';
  return at;
}

std::string prepareText(llvm::StringRef text) {
  std::string prepared = text.str();
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = endOfString(text, at);
    } else if (text.substr(at).starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (text.substr(at).starts_with(" loc(") &&
               !text.take_front(at).rtrim().ends_with("=")) {
      size_t end = at + 5;
      for (unsigned depth = 1; end < text.size() && depth > 0; ++end) {
        if (text[end] == '"')
          end = endOfString(text, end);
        else
          depth += (text[end] == '(') - (text[end] == ')');
      }
      for (; at < std::min(end, text.size()); ++at)
        if (text[at] != '\n')
          prepared[at] = ' ';
      --at;
    }
  }
  return prepared;
}

} // namespace tileproof

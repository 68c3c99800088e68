#include "Visa/Parse/Scanner.h"

#include "Visa/Model/Words.h"

#include <algorithm>

namespace tileproof::visa {

Scanner::Scanner(std::string_view text, FindingList &report, uint32_t firstLine)
    : text(text), report(report), cursor{.line = firstLine},
      lastEnd{firstLine, 1} {
  skipBlanks();
}

void Scanner::moveTo(size_t offset) {
  for (; cursor.offset < offset; ++cursor.offset)
    if (text[cursor.offset] == '\n') {
      ++cursor.line;
      cursor.lineStart = cursor.offset + 1;
    }
}

void Scanner::skipBlockComment() {
  size_t close = text.find("*/", cursor.offset + 2);
  if (close == std::string_view::npos)
    report.add(Rule::VisaSyntax, here(), "this comment has no closing '*/'");
  moveTo(close == std::string_view::npos ? text.size() : close + 2);
}

void Scanner::skipBlanks() {
  while (!atTextEnd()) {
    char next = text[cursor.offset];
    if (next > ' ' && next != '/' && next != '\\')
      return;
    if (next == ' ' || next == '\t' || next == '\r')
      ++cursor.offset;
    else if (startsWith("//"))
      cursor.offset = std::min(text.find('\n', cursor.offset), text.size());
    else if (startsWith("/*"))
      skipBlockComment();
    else if (std::string_view rest = text.substr(cursor.offset);
             rest.starts_with("\\\n") || rest.starts_with("\\\r\n"))
      moveTo(text.find('\n', cursor.offset) + 1);
    else
      return;
  }
}

void Scanner::expectedToken(std::string_view token) { expected(quote(token)); }

std::string_view Scanner::string() {
  constexpr size_t maxBytes = 4096;
  constexpr std::string_view escapes = "abefnrtv'\"?\\0123456789";
  constexpr std::string_view hexDigits = "0123456789abcdefABCDEF";
  auto among = [](char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
  };
  if (peek() != '"') {
    expected("a string in double quotes");
    return {};
  }
  size_t length = 1;
  size_t bytes = 0;
  for (; peek(length) != '"'; ++bytes) {
    if (peek(length) == '\n') {
      stop({Rule::VisaSyntax, here(), "this string does not end on its line"});
      return {};
    }
    if (peek(length++) != '\\')
      continue;
    bool hex = peek(length) == 'x' && among(peek(length + 1), hexDigits);
    if (!hex && !among(peek(length), escapes)) {
      Position at = {cursor.line,
                     static_cast<uint32_t>(here().column + length - 1)};
      stop({Rule::VisaSyntax, at,
            "this is not one of C's escapes; write a backslash as '\\\\'"});
      return {};
    }
    bool numeric = hex || isDigit(peek(length));
    size_t limit = ++length + (numeric ? 2 : 0);
    while (length < limit &&
           (hex ? among(peek(length), hexDigits) : isDigit(peek(length))))
      ++length;
  }
  if (bytes > maxBytes)
    complain({Rule::VisaSyntax, here(),
              cat("this string holds ", bytes, " bytes, but the limit is ",
                  maxBytes)});
  return take(text.substr(cursor.offset, length + 1)).substr(1, length - 1);
}

void Scanner::complain(Finding finding) {
  if (!stopped)
    report.add(std::move(finding));
  spoiled = true;
}

void Scanner::stop(Finding finding) {
  complain(std::move(finding));
  stopped = true;
  readable = 0;
}

std::string Scanner::describeNext() const {
  if (peek() == '\n')
    return "the end of the line";
  if (static_cast<unsigned char>(peek()) >= 0x80)
    return "a character outside ASCII";
  bool isWord = isWordPart(peek()) || peek() == '.' || peek() == '%';
  return quote(isWord ? peekWhile(isWordPart, 1)
                      : text.substr(cursor.offset, 1));
}

void Scanner::expected(std::string_view what, Rule rule) {
  if (!stopped)
    stop({rule, peek() == '\n' ? lastEnd : here(),
          cat("expected ", what, ", but found ", describeNext())});
}

void Scanner::skipStatement() {
  // From its start, to tell the braces of `attrs={...}` from a scope's.
  cursor = statementStart;
  stopped = false;
  readable = text.size();
  size_t depth = 0;
  while (peek() != '\n' && (peek() != '}' || depth > 0)) {
    size_t length = 1;
    if (peek() == '{') {
      ++depth;
    } else if (peek() == '}') {
      --depth;
    } else if (peek() == '"') {
      length =
          peekWhile([](char c) { return c != '"' && c != '\n'; }, 1).size();
      length += peek(length) == '"' ? 1 : 0;
    }
    take(text.substr(cursor.offset, length));
  }
}

bool Scanner::nextStatement() {
  if (stopped)
    skipStatement();
  while (!atTextEnd() && peek() == '\n') {
    moveTo(cursor.offset + 1);
    skipBlanks();
  }
  spoiled = false;
  statementStart = cursor;
  return !atTextEnd();
}

} // namespace tileproof::visa

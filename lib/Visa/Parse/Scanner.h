// A cursor in the text that skips blanks and comments, and keeps the errors of
// the statement it is in.
//
// After an error that leaves the rest of a statement unreadable, the cursor
// acts as if the line ended there and takes no more errors. So the code that
// reads a statement need not ask, step by step, whether it may go on.

#ifndef TILEPROOF_VISA_PARSE_SCANNER_H
#define TILEPROOF_VISA_PARSE_SCANNER_H

#include "Diagnostics/Finding.h"

#include <array>

namespace tileproof::visa {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
/// Letters, digits and `others`. One look-up is quicker than the comparisons.
constexpr auto namesWith(std::string_view others) {
  std::array<bool, 256> table = {};
  for (char c = ' '; c <= '~'; ++c)
    table[c] =
        isLetter(c) || isDigit(c) || others.find(c) != std::string_view::npos;
  return table;
}
inline constexpr auto wordParts = namesWith("");
inline constexpr auto labelParts = namesWith("$@?-");
constexpr bool isWordPart(char c) { return wordParts[static_cast<uint8_t>(c)]; }
constexpr bool isLabelPart(char c) {
  return labelParts[static_cast<uint8_t>(c)];
}

class Scanner {
public:
  Scanner(std::string_view text, FindingList &report, uint32_t firstLine = 1);

  /// A line feed stands for the end of the text too.
  char peek(size_t ahead = 0) const {
    return cursor.offset + ahead < readable ? text[cursor.offset + ahead]
                                            : '\n';
  }
  /// The characters from `skip` on that `belongs` takes, with those before.
  template <typename Predicate>
  std::string_view peekWhile(Predicate belongs, size_t skip = 0) const {
    if (cursor.offset + skip > readable)
      return isStopped() ? std::string_view() : text.substr(cursor.offset);
    const char *first = text.data() + cursor.offset;
    const char *last = first + skip;
    while (last != text.data() + readable && belongs(*last))
      ++last;
    return {first, last};
  }
  std::string_view peekWord() const { return peekWhile(isWordPart); }
  bool startsWith(std::string_view token) const {
    if (cursor.offset + token.size() > readable)
      return false;
    // Tokens are too short for memcmp to pay.
    for (size_t i = 0; i < token.size(); ++i)
      if (text[cursor.offset + i] != token[i])
        return false;
    return true;
  }
  /// What comes next, if it is `shape` with a digit in place of each '#'.
  [[gnu::always_inline]] std::string_view
  peekShape(std::string_view shape) const {
    if (cursor.offset + shape.size() > readable)
      return {};
    std::string_view next(text.data() + cursor.offset, shape.size());
    for (size_t i = 0; i < shape.size(); ++i)
      if (shape[i] == '#' ? !isDigit(next[i]) : next[i] != shape[i])
        return {};
    return next;
  }
  /// Whether nothing lies between the last token and the next.
  bool touches() const { return here() == lastEnd; }
  /// A closing brace ends a statement as a line's end does.
  bool atStatementEnd() const { return peek() == '\n' || peek() == '}'; }
  bool atTextEnd() const { return cursor.offset == text.size(); }

  Position here() const {
    return {cursor.line,
            static_cast<uint32_t>(cursor.offset - cursor.lineStart + 1)};
  }
  /// Just after the last token.
  Position endOfLast() const { return lastEnd; }

  /// Moves past what a peek returned.
  std::string_view take(std::string_view token) {
    if (isStopped() || token.empty())
      return {};
    pass(token.size());
    return token;
  }
  /// Inlined, so that a literal token becomes a comparison of characters.
  [[gnu::always_inline]] bool accept(std::string_view token) {
    if (!startsWith(token))
      return false;
    pass(token.size());
    return true;
  }
  [[gnu::always_inline]] void expect(std::string_view token) {
    if (!accept(token))
      expectedToken(token);
  }
  /// Returns what stands between the quotes.
  std::string_view string();

  /// Reports an error after which the statement can still be read.
  void complain(Finding finding);
  /// Reports an error and gives the statement up.
  void stop(Finding finding);
  /// Stops with "expected WHAT, but found ...".
  void expected(std::string_view what, Rule rule = Rule::VisaSyntax);
  /// Marks the statement as unfit for the rules, without a word.
  void spoil() { spoiled = true; }
  bool isStopped() const { return stopped; }
  bool isSound() const { return !spoiled; }

  /// Moves past what is left of a statement that was given up, and past empty
  /// lines. Returns whether there is another statement.
  bool nextStatement();

private:
  struct Cursor {
    size_t offset = 0;
    size_t lineStart = 0;
    uint32_t line = 1;
  };

  /// Moves past a token that is known to be there.
  void pass(size_t length) {
    cursor.offset += length;
    lastEnd = here();
    // Most tokens touch the next, or have one blank before it.
    cursor.offset += peek() == ' ' ? 1 : 0;
    if (char next = peek(); next <= ' ' || next == '/' || next == '\\')
      skipBlanks();
  }
  void expectedToken(std::string_view token);
  void skipBlanks();
  void skipBlockComment();
  void skipStatement();
  /// Moves to `offset`, counting the lines on the way.
  void moveTo(size_t offset);
  std::string describeNext() const;

  std::string_view text;
  /// How much of the text a peek sees: all, or none once it has stopped.
  size_t readable = text.size();
  FindingList &report;
  Cursor cursor;
  Cursor statementStart;
  Position lastEnd;
  bool stopped = false;
  bool spoiled = false;
};

} // namespace tileproof::visa

#endif

// A cursor in the text that skips blanks and comments, and keeps the errors of
// the statement it is in.
//
// After an error that leaves the rest of a statement unreadable, the cursor
// acts as if the line ended there and takes no more errors. So the code that
// reads a statement need not ask, step by step, whether it may go on.

#ifndef TILEPROOF_VISA_PARSE_SCANNER_H
#define TILEPROOF_VISA_PARSE_SCANNER_H

#include "Findings/Finding.h"

namespace tileproof::visa {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}
constexpr bool isWordPart(char c) { return isLetter(c) || isDigit(c); }
constexpr bool isLabelPart(char c) {
  return isWordPart(c) || c == '$' || c == '@' || c == '?' || c == '-';
}

class Scanner {
public:
  Scanner(std::string_view text, Report &report, uint32_t firstLine = 1);

  /// A line feed stands for the end of the text too.
  char peek(size_t ahead = 0) const {
    return !stopped && cursor.offset + ahead < text.size()
               ? text[cursor.offset + ahead]
               : '\n';
  }
  /// The characters from `skip` on that `belongs` takes, with those before.
  template <typename Predicate>
  std::string_view peekWhile(Predicate belongs, size_t skip = 0) const {
    if (stopped)
      return {};
    size_t length = skip;
    while (belongs(peek(length)))
      ++length;
    return text.substr(cursor.offset, length);
  }
  std::string_view peekWord() const { return peekWhile(isWordPart); }
  bool startsWith(std::string_view token) const {
    // Tokens are too short for memcmp to pay.
    for (size_t i = 0; i < token.size(); ++i)
      if (peek(i) != token[i])
        return false;
    return !stopped;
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
    if (stopped || token.empty())
      return {};
    cursor.offset += token.size();
    lastEnd = here();
    // Most tokens touch the next.
    if (char next = peek(); next <= ' ' || next == '/' || next == '\\')
      skipBlanks();
    return token;
  }
  bool accept(std::string_view token) {
    if (!startsWith(token))
      return false;
    take(token);
    return true;
  }
  void expect(std::string_view token) {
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

  void expectedToken(std::string_view token);
  void skipBlanks();
  void skipBlockComment();
  void skipStatement();
  /// Moves to `offset`, counting the lines on the way.
  void moveTo(size_t offset);
  std::string describeNext() const;

  std::string_view text;
  Report &report;
  Cursor cursor;
  Cursor statementStart;
  Position lastEnd;
  bool stopped = false;
  bool spoiled = false;
};

} // namespace tileproof::visa

#endif

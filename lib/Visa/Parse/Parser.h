// Reads a file statement by statement, and hands each to a listener at once.
// After an error it goes on at the next line.

#ifndef TILEPROOF_VISA_PARSE_PARSER_H
#define TILEPROOF_VISA_PARSE_PARSER_H

#include "Visa/Model/Statement.h"
#include "Visa/Parse/Reader.h"

namespace tileproof::visa {

class Parser {
public:
  Parser(const Target &target, Listener &listener, FindingList &report)
      : target(target), listener(listener), report(report) {}

  /// The text must outlive the parser.
  void parseFile(std::string_view text);
  /// Reads one more instruction of the last kernel, or of an empty one.
  void parseInstruction(std::string_view text, uint32_t line);

  /// A file is read no further than this many errors.
  static constexpr size_t errorLimit = 100'000;

private:
  void parseStatement(Reader &in);
  void parseDirective(Reader &in);
  void parseVersion(Reader &in, Position at);
  bool parseLabel(Reader &in);
  /// Reports what must precede the statement at `at` and does not.
  void requireVersion(Position at);
  void requireKernel(Position at);
  void beginKernel();
  void endKernel(Position end);
  bool isAtErrorLimit();

  const Target &target;
  Listener &listener;
  FindingList &report;
  Scopes scopes;
  Instruction instruction;

  bool pastVersion = false;
  enum class Kernel : uint8_t {
    None,
    /// Statements came before `.kernel`; the next one adopts them.
    Implied,
    Named,
  } kernel = Kernel::None;
  size_t findingsCounted = 0;
  size_t errors = 0;
};

} // namespace tileproof::visa

#endif

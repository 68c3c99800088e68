#include "Visa/Parse/Parser.h"

#include "Visa/Parse/Declarations.h"
#include "Visa/Parse/Instructions.h"

#include <utility>

namespace tileproof::visa {

void Parser::parseFile(std::string_view text) {
  Reader in(text, report, target, scopes);
  while (in.nextStatement()) {
    if (isAtErrorLimit()) {
      report.add(Rule::VisaTooManyErrors, in.here(),
                 cat("after ", errorLimit,
                     " errors, the file was not read from here on"));
      return;
    }
    parseStatement(in);
  }
  if (kernel == Kernel::None)
    report.add(Rule::VisaStructure, in.endOfLast(),
               "the file has no '.kernel' or '.global_function'");
  else
    endKernel(in.endOfLast());
}

void Parser::parseInstruction(std::string_view text, uint32_t line) {
  if (kernel == Kernel::None)
    beginKernel();
  Reader in(text, report, target, scopes, line);
  in.nextStatement();
  readInstruction(in, instruction);
  if (in.isSound())
    listener.instruction(instruction);
  if (in.nextStatement())
    in.expected("one instruction only");
  listener.endKernel();
}

bool Parser::isAtErrorLimit() {
  for (; findingsCounted < report.findings().size(); ++findingsCounted)
    if (report.findings()[findingsCounted].severity == Severity::Error)
      ++errors;
  return errors >= errorLimit;
}

void Parser::parseStatement(Reader &in) {
  Position at = in.here();
  if (in.peek() == '.' && !findOpcode(in.peekWhile(isWordPart, 1))) {
    parseDirective(in);
  } else if (in.accept("{")) {
    requireKernel(at);
    scopes.open(at);
    return;
  } else if (in.accept("}")) {
    if (!scopes.close())
      report.add(Rule::VisaStructure, at, "this brace closes no scope");
    return;
  } else if (requireKernel(at); !parseLabel(in)) {
    readInstruction(in, instruction);
    if (in.isSound())
      listener.instruction(instruction);
  }
  if (!in.atStatementEnd())
    in.expected("the end of the line");
}

bool Parser::parseLabel(Reader &in) {
  std::string_view name = in.peekWhile(isLabelPart);
  if (name.empty() || in.peek(name.size()) != ':' || isDigit(name.front()) ||
      name.front() == '-')
    return false;
  Position at = in.here();
  if (at.column != 1)
    in.complain(
        {Rule::VisaSyntax, at, "a label must start in the first column"});
  in.take(name);
  in.take(":");
  listener.label(name, at);
  return true;
}

void Parser::parseDirective(Reader &in) {
  Position at = in.here();
  std::string_view directive = in.take(in.peekWhile(isLabelPart, 1));
  if (directive == ".version") {
    parseVersion(in, at);
    return;
  }
  requireVersion(at);
  if (directive == ".kernel" || directive == ".global_function") {
    if (kernel == Kernel::Named)
      endKernel(at);
    if (kernel != Kernel::Implied)
      beginKernel();
    kernel = Kernel::Named;
    in.label("a name");
    return;
  }
  if (directive == ".funcdecl") {
    in.string();
    return;
  }

  requireKernel(at);
  if (directive == ".decl") {
    readDeclaration(in, listener);
  } else if (isAmong(directive, ".input .parameter") ||
             directive.starts_with(".implicit")) {
    readInput(in, listener, directive);
  } else if (directive == ".kernel_attr") {
    readKernelAttribute(in, listener);
  } else if (directive == ".function") {
    Position nameAt = in.here();
    std::string_view name = in.label("a name");
    if (!in.isStopped())
      listener.function(name, nameAt);
  } else {
    in.stop({Rule::VisaSyntax, at,
             cat(quote(directive), " is not a vISA directive")});
  }
}

void Parser::parseVersion(Reader &in, Position at) {
  constexpr int64_t largestPart = 255;
  if (std::exchange(pastVersion, true))
    in.complain(
        {Rule::VisaStructure, at,
         "'.version' must be the first statement, and stand only once"});
  int64_t major =
      in.bounded("a major version", 0, largestPart, Precedence::Primary);
  in.expect(".");
  int64_t minor =
      in.bounded("a minor version", 0, largestPart, Precedence::Primary);
  scopes.setVersion(major * 100 + minor);
}

void Parser::requireVersion(Position at) {
  if (!std::exchange(pastVersion, true))
    report.add(Rule::VisaStructure, at,
               "the file must start with its version, such as '.version 4.1'");
}

void Parser::requireKernel(Position at) {
  requireVersion(at);
  if (kernel != Kernel::None)
    return;
  report.add(Rule::VisaStructure, at,
             "this needs a '.kernel' or '.global_function' before it");
  beginKernel();
}

void Parser::beginKernel() {
  kernel = Kernel::Implied;
  scopes.beginKernel();
  listener.beginKernel();
}

void Parser::endKernel(Position end) {
  for (Position brace = scopes.innermost(); scopes.close();
       brace = scopes.innermost())
    report.add(Rule::VisaStructure, brace, "this scope is never closed")
        .note(end, "the kernel ends here");
  listener.endKernel();
}

} // namespace tileproof::visa

#include "Visa/Parse/Declarations.h"

namespace tileproof::visa {

namespace {

/// Reads `name=`, if it is there.
bool acceptField(Reader &in, std::string_view name) {
  if (!in.startsWith(name) || isWordPart(in.peek(name.size())))
    return false;
  in.take(name);
  in.expect("=");
  return true;
}

void expectField(Reader &in, std::string_view name) {
  if (!acceptField(in, name))
    in.expected(cat("'", name, "='"));
}

void expectEnd(Reader &in, std::string_view what) {
  if (!in.atStatementEnd())
    in.expected(what);
}

Attribute readAttribute(Reader &in) {
  Attribute attribute = {.at = in.here()};
  if (!isLetter(in.peek()))
    in.expected("an attribute's name");
  attribute.name = in.take(in.peekWord());
  attribute.valueAt = attribute.at;
  if (!in.accept("=") || in.atStatementEnd())
    return attribute;
  attribute.valueAt = in.here();
  if (in.peek() == '"')
    attribute.string = in.string();
  else if (in.atName())
    in.expected("a number, or a string in double quotes");
  else
    attribute.number = in.expression();
  return attribute;
}

void readVariableAttributes(Reader &in, Listener &listener) {
  if (!acceptField(in, "attrs"))
    return;
  in.expect("{");
  do {
    Attribute attribute = readAttribute(in);
    if (!in.isStopped())
      listener.variableAttribute(attribute);
  } while (in.accept(","));
  in.expect("}");
}

void readKind(Reader &in, Variable &variable) {
  // In the order of VariableKind.
  constexpr std::string_view letters = "GPAST";
  expectField(in, "v_type");
  size_t index = in.peekWord().size() == 1 ? letters.find(in.peek())
                                           : std::string_view::npos;
  if (index == std::string_view::npos) {
    in.expected("G, P, A, S or T");
    return;
  }
  in.take(in.peekWord());
  variable.kind = static_cast<VariableKind>(index);
  if (variable.kind == VariableKind::Predicate)
    variable.type = Type::Bool;
}

void readElementType(Reader &in, Variable &variable) {
  expectField(in, "type");
  Position at = in.here();
  std::string_view name = in.take(in.peekWord());
  std::optional<Type> type = findType(name);
  if (type && types::elements.has(*type))
    variable.type = *type;
  else
    in.complain({Rule::VisaTypeName, at,
                 cat("the type of ", quote(variable.name), " must be ",
                     either(types::elements), ", but is ", quote(name))});
}

void readAlignment(Reader &in, Variable &variable) {
  Position at = in.here();
  std::string written(in.peekWord());
  std::optional<Alignment> alignment = findAlignment(written);
  if (alignment || isLetter(in.peek())) {
    in.take(in.peekWord());
  } else {
    int64_t bytes = in.expression();
    alignment = findAlignment(bytes);
    written = cat(bytes);
  }
  if (alignment)
    variable.alignment = *alignment;
  else
    in.complain({Rule::VisaAlignmentName, at,
                 cat("an alignment must be a power of two up to 128, or ",
                     listAlignments(), ", but is ", quote(written))});
}

void readAlias(Reader &in, Variable &variable) {
  in.expect("<");
  variable.baseAt = in.here();
  const Variable &base =
      in.variable(VariableKind::General, "the base of an alias");
  in.expect(",");
  int64_t offset = in.bounded("an alias's offset", 0, Reader::largestField,
                              Precedence::Shift);
  in.expect(">");
  if (!base.faulty)
    variable.base = {&base, offset};
}

void readFields(Reader &in, Variable &variable, Listener &listener) {
  readKind(in, variable);
  bool general = variable.kind == VariableKind::General;
  if (general)
    readElementType(in, variable);
  else if (in.peekWord() == "type")
    in.stop({Rule::VisaSyntax, in.here(),
             cat("only a general variable has a type, and this is ",
                 describe(variable.kind))});
  expectField(in, "num_elts");
  variable.elementsAt = in.here();
  variable.elements =
      in.bounded("the number of elements", 0, Reader::largestField);

  if (general && acceptField(in, "align"))
    readAlignment(in, variable);
  if (general && acceptField(in, "alias"))
    readAlias(in, variable);
  bool state = variable.kind == VariableKind::Sampler ||
               variable.kind == VariableKind::Surface;
  if (state && acceptField(in, "v_name"))
    in.label("a name");
  readVariableAttributes(in, listener);
  expectEnd(
      in,
      general
          ? "align=, alias= and attrs= in that order, or the end of the line"
          : "attrs= or the end of the line");
}

void checkName(Reader &in, const Variable &variable) {
  const Variable *earlier = in.scopes.findClash(variable.name);
  if (isReserved(variable.name)) {
    in.complain({Rule::VisaReservedName, variable.at,
                 cat(quote(variable.name),
                     " is a reserved word, so it cannot name a variable")});
  } else if (earlier && earlier->predefined) {
    in.complain({Rule::VisaReservedName, variable.at,
                 cat(quote(variable.name), " is predefined",
                     earlier->name == variable.name
                         ? ""
                         : cat(", as another name for ", earlier->name))});
  } else if (earlier) {
    Finding finding(
        Rule::VisaRedeclaredName, variable.at,
        cat(quote(variable.name), " is already declared in this scope"));
    in.complain(finding.note(earlier->at, "the earlier declaration is here"));
  }
}

} // namespace

void readDeclaration(Reader &in, Listener &listener) {
  if (!isLetter(in.peek())) {
    in.expected("the name to declare");
    return;
  }
  Variable variable = {.name = in.peekWord(), .at = in.here()};
  in.take(variable.name);
  checkName(in, variable);
  readFields(in, variable, listener);
  variable.faulty = !in.isSound();
  Variable &declared = in.scopes.add(variable);
  if (!declared.faulty)
    listener.declare(declared);
}

void readInput(Reader &in, Listener &listener, std::string_view directive) {
  constexpr int64_t largestSize = 0xFFFF;
  constexpr int64_t stateBytes = 4;
  Input input = {
      .at = in.here(),
      .pseudo =
          isAmong(directive, ".implicit_PSEUDO_INPUT .implicit_UNDEFINED_16")};
  const Variable &variable = in.variable();
  input.variable = &variable;
  bool fits = variable.kind != VariableKind::Predicate &&
              variable.kind != VariableKind::Address;
  if (!variable.faulty && (variable.predefined || !fits)) {
    Finding finding(
        Rule::VisaVariableKind, input.at,
        cat("an input must be a declared general variable, sampler or surface, "
            "but ",
            quote(variable.name), " is ",
            variable.predefined ? "predefined" : describe(variable.kind)));
    in.complain(noteDeclaration(finding, variable));
  }

  if (acceptField(in, "offset"))
    input.offset = in.bounded("an input's offset", 0, Reader::largestField);
  input.size = variable.kind == VariableKind::General
                   ? variable.bytes()
                   : variable.elements * stateBytes;
  if (acceptField(in, "size")) {
    input.size = in.bounded("an input's size", 0, largestSize);
  } else if (input.size > largestSize && in.isSound()) {
    Finding finding(Rule::VisaInputSize, input.at,
                    cat("an input holds at most ", largestSize, " bytes, but ",
                        quote(variable.name), " has ", input.size));
    in.complain(noteDeclaration(finding, variable));
  }
  if (directive.starts_with(".implicit"))
    readVariableAttributes(in, listener);
  expectEnd(in, "offset= and size= in that order, or the end of the line");
  if (in.isSound())
    listener.input(input);
}

void readKernelAttribute(Reader &in, Listener &listener) {
  Attribute attribute = readAttribute(in);
  expectEnd(in, "the end of the line");
  if (!in.isSound())
    return;
  if (attribute.name == "SimdSize")
    in.scopes.dispatchLanes() = attribute.number;
  listener.kernelAttribute(attribute);
}

} // namespace tileproof::visa

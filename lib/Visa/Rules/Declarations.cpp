// The rules of `.decl`: sizes, aliases and attributes.

#include "Visa/Rules/Families.h"

#include <algorithm>

namespace tileproof::visa {

namespace {

constexpr int64_t mostElementsPerRegisterByte = 256;
constexpr int64_t mostStates = 128;

void checkCount(const Context &context, Variable &variable) {
  const Target &target = context.target;
  auto require = [&](bool holds, const auto &...allowed) {
    if (holds)
      return;
    context.report.add(Rule::VisaElementCount, variable.elementsAt,
                       cat(quote(variable.name), " has ",
                           counted(variable.elements, "element"), ", but ",
                           describe(variable.kind), " has ", allowed...));
    variable.faulty = true;
  };
  constexpr WordList predicateSizes = "1 2 4 8 16 32";
  int64_t most = mostElementsPerRegisterByte * target.registerBytes();
  switch (variable.kind) {
  case VariableKind::General:
    require(variable.elements >= 1 && variable.elements <= most, "from 1 to ",
            most, " on ", target.name());
    break;
  case VariableKind::Predicate:
    require(isAmong(cat(variable.elements), predicateSizes),
            either(predicateSizes));
    break;
  case VariableKind::Address:
    require(variable.elements <= target.addressRegisters(), "at most ",
            target.addressRegisters(), " on ", target.name());
    break;
  case VariableKind::Sampler:
  case VariableKind::Surface:
    require(variable.elements <= mostStates, "at most ", mostStates);
    break;
  }
}

/// What a variable is given even if it asks for less.
Alignment naturalAlignment(const Variable &variable, const Target &target) {
  bool fillsRegister = variable.bytes() >= target.registerBytes();
  return *findAlignment(fillsRegister
                            ? target.registerBytes()
                            : std::max<int64_t>(sizeOf(variable.type), 2));
}

void checkAlias(const Context &context, Variable &alias) {
  const Variable &root = *alias.root.variable;
  auto flag = [&](Rule rule, const Variable &other, const auto &...words) {
    noteDeclaration(context.report.add(rule, alias.baseAt,
                                       cat(quote(alias.name), words...)),
                    other);
  };
  int64_t begin = alias.root.offset;
  if (&root != &alias && begin >= root.bytes()) {
    flag(Rule::VisaAliasOffset, root, " starts at byte ", begin, " of ",
         quote(root.name), ", which has only ", counted(root.bytes(), "byte"));
    alias.faulty = true;
    return;
  }

  Alignment needed = naturalAlignment(alias, context.target);
  Alignment given =
      std::max(root.alignment, naturalAlignment(root, context.target));
  if (given < needed)
    flag(Rule::VisaAliasAlignment, root, " needs a root aligned to ",
         nameOf(needed), ", but ", quote(root.name), " is aligned to ",
         nameOf(given));

  int64_t end = begin + alias.bytes();
  if (!alias.underlying.variable && end > root.bytes())
    flag(Rule::VisaAliasOverrun, root, " covers bytes ", begin, " to ", end - 1,
         " of ", quote(root.name), ", which has only ",
         counted(root.bytes(), "byte"));

  const Variable::Place &start =
      alias.underlying.variable ? alias.underlying : alias.root;
  if (start.offset % sizeOf(alias.type) != 0)
    flag(Rule::VisaAliasMisaligned, *start.variable, " starts at byte ",
         start.offset, " of ", quote(start.variable->name),
         ", which is not a multiple of its ", sizeOf(alias.type),
         "-byte elements");
}

} // namespace

void checkDeclaration(const Context &context, Variable &variable) {
  checkCount(context, variable);
  if (variable.base.variable && !variable.faulty)
    checkAlias(context, variable);
}

void checkVariableAttribute(const Context &context,
                            const Attribute &attribute) {
  constexpr WordList known =
      "Input Output Input_Output PayloadLiveOut NoWidening DoNotSpill "
      "ForceSpill ExclusiveLoad Scope SurfaceUsage";
  if (!isAmong(attribute.name, known))
    context.report.add(Rule::VisaUnknownAttribute, attribute.at,
                       cat("a variable's attribute must be ", either(known),
                           ", but is ", quote(attribute.name)));
}

} // namespace tileproof::visa

#include "Exec/Estimate/ApiSignature.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

#include <memory>

namespace tileproof::estimate {
namespace {

using llvm::StringRef;

std::string takeText(char *text) {
  std::unique_ptr<char, llvm::FreeDeleter> owner(text);
  return text ? text : "";
}

/// The items between the bracket that the text starts with and its partner.
std::vector<std::string> itemsOf(StringRef text) {
  std::vector<std::string> items;
  size_t depth = 0;
  size_t first = 1;
  for (auto [at, letter] : llvm::enumerate(text)) {
    depth += letter == '<' || letter == '(';
    depth -= letter == '>' || letter == ')';
    if (at > first && (depth == 0 || (depth == 1 && letter == ','))) {
      items.push_back(text.slice(first, at).trim().str());
      first = at + 1;
    }
    if (depth == 0)
      break;
  }
  return items;
}

std::vector<std::string> templateArgumentsOf(StringRef name) {
  return itemsOf(name.substr(name.find('<')));
}

/// Under a constraint, the demangler leaves a template's parameters as T, T0,
/// T1 and so on.
std::string substitute(StringRef type, llvm::ArrayRef<std::string> arguments) {
  auto isInName = [](char letter) {
    return llvm::isAlnum(letter) || letter == '_';
  };
  std::string result;
  while (!type.empty()) {
    StringRef word = type.take_while(isInName);
    if (word.empty())
      word = type.take_front();
    type = type.drop_front(word.size());
    size_t index = word == "T" ? 0 : arguments.size();
    if (size_t number = 0;
        word.front() == 'T' && llvm::to_integer(word.drop_front(), number, 10))
      index = number + 1;
    result += index < arguments.size() ? StringRef(arguments[index]) : word;
  }
  return result;
}

Operand operandOf(StringRef type) {
  StringRef family = type.split('<').first;
  bool isVector = family == "aie::vector" || family == "aie::block_vector";
  std::vector<std::string> arguments = templateArgumentsOf(type);
  if ((!isVector && family != "aie::accum") || arguments.size() != 2)
    return {Operand::Other, elementOf(type)};
  return {isVector ? Operand::Vector : Operand::Accumulator,
          elementOf(arguments[0]), numberOf(arguments[1])};
}

Element partOf(StringRef type) {
  if (type.contains("bfp16"))
    return {Element::Block, 8};
  if (type.contains("bfloat16") || type.contains("bf16"))
    return {Element::BFloat, 16};
  if (type.contains("float") || type.contains("double"))
    return {Element::Float, 32};
  if (type.contains("nibble"))
    return {Element::Integer, 4};
  if (type.contains("char"))
    return {Element::Integer, 8};
  return {Element::Integer, type.contains("short") ? 16U : 32U};
}

} // namespace

Element elementOf(StringRef type) {
  Element element = partOf(type);
  element.parts = type.contains("complex<") ? 2 : 1;
  return element;
}

double numberOf(StringRef argument) {
  unsigned number = 1;
  argument.consumeInteger(10, number);
  return number;
}

std::optional<ApiSignature> ApiSignature::parse(StringRef mangled) {
  // The demangler keeps pointing into the name.
  std::string terminated = mangled.str();
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(terminated.c_str()) || !demangler.isFunction())
    return std::nullopt;
  ApiSignature signature;
  signature.name = takeText(demangler.getFunctionBaseName(nullptr, nullptr));
  std::string scope =
      takeText(demangler.getFunctionDeclContextName(nullptr, nullptr));
  std::string whole = takeText(demangler.getFunctionName(nullptr, nullptr));
  signature.arguments =
      templateArgumentsOf(StringRef(whole).substr(scope.size()));
  signature.scope = StringRef(scope).split('<').first;
  signature.scopeArguments = templateArgumentsOf(scope);
  signature.object = operandOf(scope);
  signature.changesObject =
      !signature.scopeArguments.empty() && !demangler.hasFunctionQualifiers();
  for (const std::string &type :
       itemsOf(takeText(demangler.getFunctionParameters(nullptr, nullptr))))
    signature.parameters.push_back(operandOf(
        substitute(type, signature.arguments.empty() ? signature.scopeArguments
                                                     : signature.arguments)));
  return signature;
}

} // namespace tileproof::estimate

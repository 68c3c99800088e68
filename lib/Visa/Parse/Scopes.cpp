#include "Visa/Parse/Scopes.h"

#include <charconv>

namespace tileproof::visa {

Scopes::Scopes() {
  predefined.reserve(predefinedVariables().size());
  for (const Predefined &entry : predefinedVariables()) {
    Variable &variable =
        predefined.emplace_back(Variable{.name = entry.name,
                                         .kind = entry.kind,
                                         .type = entry.type,
                                         .elements = entry.elements,
                                         .predefined = &entry});
    variable.root = variable.underlying = {&variable, 0};
    initials.set(entry.name.front());
  }
}

/// The n of "Vn". Dumps pad the numbers of their own variables with zeros.
static std::optional<size_t> numberOf(std::string_view name) {
  if (!name.starts_with('V') || (name.starts_with("V0") && name.size() > 2))
    return std::nullopt;
  size_t number = 0;
  const char *end = name.data() + name.size();
  auto [stop, error] = std::from_chars(name.data() + 1, end, number);
  return stop == end && error == std::errc() ? std::optional(number)
                                             : std::nullopt;
}

const Variable *Scopes::findPredefined(std::string_view name) const {
  std::optional<size_t> number = numberOf(name);
  if (!number && !initials.test(static_cast<uint8_t>(name.front())))
    return nullptr;
  for (size_t i = 0; i < predefined.size(); ++i) {
    const Variable &variable = predefined[i];
    bool named =
        (name.starts_with(variable.name[0]) && variable.name == name) ||
        (number == i && variable.kind == VariableKind::General);
    if (named && version >= variable.predefined->firstVersion)
      return &variable;
  }
  return nullptr;
}

const Variable *Scopes::find(std::string_view name) const {
  auto found = kernel->names.find(name);
  if (found != kernel->names.end() && found->second.variable)
    return found->second.variable;
  return findPredefined(name);
}

const Variable *Scopes::findClash(std::string_view name) const {
  auto found = kernel->names.find(name);
  if (found != kernel->names.end() && found->second.variable &&
      found->second.depth == kernel->scopes.size())
    return found->second.variable;
  // A dump that numbers its samplers in turn may reach the bindless one's name.
  const Variable *variable = findPredefined(name);
  return variable && variable->kind != VariableKind::Sampler ? variable
                                                             : nullptr;
}

Variable &Scopes::add(const Variable &variable) {
  Variable &added = kernel->variables.emplace_back(variable);
  const Variable *base = added.base.variable;
  added.root = {&added, 0};
  if (base && !base->predefined)
    added.root = {base->root.variable, base->root.offset + added.base.offset};
  if (base)
    added.underlying = {base->underlying.variable,
                        base->underlying.offset + added.base.offset};

  Binding &binding = kernel->names[added.name];
  if (!kernel->scopes.empty())
    kernel->scopes.back().hidden.emplace_back(added.name, binding);
  binding = {&added, kernel->scopes.size()};
  return added;
}

void Scopes::open(Position brace) { kernel->scopes.push_back({brace}); }

bool Scopes::close() {
  if (kernel->scopes.empty())
    return false;
  for (auto &hidden = kernel->scopes.back().hidden; !hidden.empty();
       hidden.pop_back())
    kernel->names[hidden.back().first] = hidden.back().second;
  kernel->scopes.pop_back();
  return true;
}

Position Scopes::innermost() const {
  return kernel->scopes.empty() ? Position() : kernel->scopes.back().brace;
}

} // namespace tileproof::visa

#include "tileproof/SavedOptions.h"

#include "Driver/Answers.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <cmath>

namespace tileproof {
namespace {

namespace json = llvm::json;

// Each of these calls `field(key, member)` for the members that are saved.

void eachField(ProfileRequest &profile, auto field) {
  field("kernelCycles", profile.kernelCycles);
  field("capture", profile.capture);
  field("triesDepths", profile.triesDepths);
}

void eachField(RuleScript &script, auto field) {
  field("name", script.name);
  field("text", script.text);
}

void eachField(SessionOptions &session, auto field) {
  field("device", session.device);
  field("sequence", session.sequence);
  field("compiler", session.compiler);
  field("scalars", session.scalars);
  field("parameters", session.parameters);
  field("instructions", session.instructions);
  field("allocationScheme", session.allocationScheme);
  field("controlOverlay", session.controlOverlay);
  field("packetFifos", session.packetFifos);
  field("dynamicFifos", session.dynamicFifos);
  field("platform", session.platform);
  field("stopAfter", session.stopAfter);
  field("dispatches", session.dispatches);
  field("budget", session.budget);
  field("takesEveryStep", session.takesEveryStep);
  field("scripts", session.scripts);
  field("ignored", session.ignored);
  field("errors", session.errors);
  field("profile", session.profile);
}

void eachField(KernelRequest &kernels, auto field) {
  field("sources", kernels.sources);
  field("flags", kernels.flags);
  field("folders", kernels.folders);
  field("checked", kernels.checked);
}

void eachField(LoadOptions &load, auto field) {
  field("kernels", load.kernels);
  field("schedule", load.schedule);
  field("prefill", load.prefill);
  field("mostDispatches", load.mostDispatches);
  field("keepsSequence", load.keepsSequence);
  field("isTimed", load.isTimed);
  field("keepsTimeline", load.keepsTimeline);
  field("dumps", load.dumps);
  field("expected", load.expected);
  field("dumpFolder", load.dumpFolder);
  field("absoluteTolerance", load.absoluteTolerance);
  field("relativeTolerance", load.relativeTolerance);
  field("layouts", load.layouts);
  field("origins", load.origins);
  field("keepsHistory", load.keepsHistory);
  field("runsIfFaulty", load.runsIfFaulty);
  field("coverage", load.coverage);
  field("debugsKernels", load.debugsKernels);
}

void eachField(SavedOptions &saved, auto field) {
  field("session", saved.session);
  field("load", saved.load);
  field("threads", saved.threads);
  field("printsProfile", saved.printsProfile);
  field("printsStatus", saved.printsStatus);
  field("page", saved.page);
  field("trace", saved.trace);
}

template <typename Type>
concept Record =
    requires(Type &record) { eachField(record, [](const char *, auto &) {}); };
template <typename Type>
concept Mapping = requires { typename Type::mapped_type; };
template <typename Type>
concept Optional = requires(Type &value) { value.has_value(); };
template <typename Type>
concept Scalar =
    std::is_arithmetic_v<Type> || std::is_same_v<Type, std::string>;

/// An enumerator is saved as its number, and a map's key as text.
template <typename Type>
json::Value encode(Type &value) {
  if constexpr (Record<Type>) {
    json::Object object;
    eachField(value, [&](const char *key, auto &member) {
      object[key] = encode(member);
    });
    return object;
  } else if constexpr (Mapping<Type>) {
    json::Object object;
    for (auto &[key, member] : value)
      object[cat(key)] = encode(member);
    return object;
  } else if constexpr (Optional<Type>) {
    return value ? encode(*value) : nullptr;
  } else if constexpr (std::is_enum_v<Type>) {
    return static_cast<int>(value);
  } else if constexpr (std::is_floating_point_v<Type>) {
    // JSON has no NaN and no infinity, and its reader takes -0 for an integer.
    if (std::isnan(value))
      return nullptr;
    constexpr Type most = std::numeric_limits<Type>::max();
    return std::clamp(value, -most, most) + 0;
  } else if constexpr (Scalar<Type>) {
    return value;
  } else {
    json::Array array;
    for (auto &member : value)
      array.push_back(encode(member));
    return array;
  }
}

[[noreturn]] void refuseOption(const std::string &key, const char *why) {
  throw UsageError(cat("the option '", key, "' ", why));
}

template <typename Found>
decltype(auto) needed(Found found, const std::string &key, const char *why) {
  if (!found)
    refuseOption(key, why);
  if constexpr (std::is_pointer_v<Found>)
    return *found;
  else
    return typename Found::value_type(*found);
}

template <typename Type>
void decode(const json::Value &from, Type &value, const std::string &key) {
  if constexpr (Record<Type>) {
    for (const auto &entry : needed(from.getAsObject(), key, "is no object")) {
      bool isKnown = false;
      eachField(value, [&](const char *name, auto &member) {
        if (llvm::StringRef(entry.first) != name)
          return;
        isKnown = true;
        decode(entry.second, member, name);
      });
      if (!isKnown)
        refuseOption(entry.first.str(), "is unknown");
    }
  } else if constexpr (Mapping<Type>) {
    for (const auto &entry : needed(from.getAsObject(), key, "is no object")) {
      typename Type::key_type name{};
      if constexpr (std::is_integral_v<decltype(name)>) {
        if (!llvm::to_integer(entry.first.str(), name, 10))
          refuseOption(key, "must have numbers for its keys");
      } else {
        name = entry.first.str();
      }
      decode(entry.second, value[name], key);
    }
  } else if constexpr (Optional<Type>) {
    if (!from.getAsNull())
      decode(from, value.emplace(), key);
  } else if constexpr (std::is_enum_v<Type>) {
    std::underlying_type_t<Type> number = 0;
    decode(from, number, key);
    value = static_cast<Type>(number);
  } else if constexpr (std::is_same_v<Type, bool>) {
    value = needed(from.getAsBoolean(), key, "must be true or false");
  } else if constexpr (std::is_integral_v<Type>) {
    int64_t number = needed(from.getAsInteger(), key, "must be an integer");
    if (!std::in_range<Type>(number))
      refuseOption(key, "is out of range");
    value = static_cast<Type>(number);
  } else if constexpr (std::is_floating_point_v<Type>) {
    value = needed(from.getAsNumber(), key, "must be a number");
  } else if constexpr (Scalar<Type>) {
    value = needed(from.getAsString(), key, "must be a string").str();
  } else {
    for (const json::Value &each :
         needed(from.getAsArray(), key, "must be a list"))
      decode(each, value.emplace_back(), key);
  }
}

} // namespace

std::string SavedOptions::json() const {
  SavedOptions copy = *this;
  std::string text;
  llvm::raw_string_ostream(text) << encode(copy);
  return text;
}

SavedOptions SavedOptions::fromJson(std::string_view text) {
  SavedOptions saved;
  decode(orThrow(llvm::json::parse(text)), saved, "options");
  return saved;
}

} // namespace tileproof

#include "Exec/Native/UbsanHandlers.h"

#include "Exec/Kernel/SourceLines.h"
#include "Exec/Native/CoreConsole.h"
#include "Exec/Native/Fiber.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

// The records are laid out by clang.

struct CheckedType {
  /// 0 for an integer, whose `info` is twice the logarithm of its width, plus
  /// one if it is signed.
  uint16_t kind;
  uint16_t info;

  /// With its quotes.
  const char *name() const { return reinterpret_cast<const char *>(this + 1); }
  std::string spell(uint64_t value) const {
    unsigned bits = 1U << (info >> 1);
    if (kind != 0 || bits > 64)
      return "a value";
    return (info & 1) != 0 ? cat(llvm::SignExtend64(value, bits)) : cat(value);
  }
};

/// Each starts with its place. Which of the rest it has depends on the check.
struct Check {
  const char *file;
  uint32_t line;
  uint32_t column;
  const CheckedType *type;
  const CheckedType *secondType;
};

using Explain = std::string (*)(const Check &, uint64_t, uint64_t);

template <char sign>
std::string explainOverflow(const Check &check, uint64_t a, uint64_t b) {
  return cat(check.type->spell(a), " ", std::string(1, sign), " ",
             check.type->spell(b), " overflows ", check.type->name());
}

struct CheckKind {
  const char *name;
  /// For a check whose operands say nothing more.
  const char *text = "";
  Explain explain = nullptr;
  bool mayGoOn = true;
};

constexpr auto checkKinds = std::to_array<CheckKind>({
    {"add_overflow", nullptr, explainOverflow<'+'>},
    {"sub_overflow", nullptr, explainOverflow<'-'>},
    {"mul_overflow", nullptr, explainOverflow<'*'>},
    {"negate_overflow", nullptr,
     [](const Check &check, uint64_t value, uint64_t) {
       return cat("the negative of ", check.type->spell(value), " overflows ",
                  check.type->name());
     }},
    {"divrem_overflow", nullptr,
     [](const Check &check, uint64_t a, uint64_t b) {
       return b == 0 || check.type->kind != 0
                  ? "division by zero"
                  : explainOverflow<'/'>(check, a, b);
     }},
    {"shift_out_of_bounds", nullptr,
     [](const Check &check, uint64_t a, uint64_t b) {
       return cat("a shift of ", check.type->spell(a), " by ",
                  check.secondType->spell(b), " is undefined for ",
                  check.type->name());
     }},
    {"out_of_bounds", nullptr,
     [](const Check &check, uint64_t index, uint64_t) {
       return cat("index ", check.secondType->spell(index), " is outside ",
                  check.type->name());
     }},
    {"float_cast_overflow", nullptr,
     [](const Check &check, uint64_t, uint64_t) {
       return cat("this ", check.type->name(), " does not fit ",
                  check.secondType->name());
     }},
    {"implicit_conversion", nullptr,
     [](const Check &check, uint64_t from, uint64_t to) {
       return cat(check.type->spell(from), " becomes ",
                  check.secondType->spell(to), " as ",
                  check.secondType->name());
     }},
    {"load_invalid_value", nullptr,
     [](const Check &check, uint64_t, uint64_t) {
       return cat("this loads a value that ", check.type->name(),
                  " does not have");
     }},
    {"type_mismatch_v1", nullptr,
     [](const Check &check, uint64_t address, uint64_t) {
       return cat("this uses ", check.type->name(),
                  address == 0 ? " through a null pointer"
                               : " at an address that is misaligned, or has "
                                 "too little room");
     }},
    {"pointer_overflow", "this arithmetic on a pointer wraps, or is on null"},
    {"alignment_assumption", "a pointer lacks the alignment that is assumed"},
    {"vla_bound_not_positive", "the length of this array is not positive"},
    {"invalid_builtin", "this builtin is undefined for its operand"},
    {"function_type_mismatch", "a function is called as one of another type"},
    {"nonnull_arg", "this argument must not be null"},
    {"nullability_arg", "this argument must not be null"},
    {"nonnull_return_v1", "this function must not return null"},
    {"nullability_return_v1", "this function must not return null"},
    {"builtin_unreachable", "this place is said to be unreachable", nullptr,
     false},
    {"missing_return", "this function ends without a result", nullptr, false},
});

template <size_t index, bool aborts>
void handleCheck(const Check *check, uint64_t a, uint64_t b) {
  const CheckKind &kind = checkKinds[index];
  static const std::string headers = installedKernelHeaders();
  // What the API's headers do stands for an instruction, which is defined.
  CoreConsole *console = CoreConsole::current();
  bool stops = aborts || !kind.mayGoOn;
  if (console && check->file && (stops || isOwnFile(check->file, headers)))
    console->printOnce(
        check, cat(check->file, ":", check->line, ":", check->column,
                   ": runtime error: ",
                   kind.explain ? kind.explain(*check, a, b) : cat(kind.text)));
  if (stops)
    Fiber::abandon("UBSan stopped it");
}

} // namespace

Linker::Symbols ubsanHandlers() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const CheckKind &kind : checkKinds)
      for (const char *ending : {"", "_abort"})
        all.push_back(cat("__ubsan_handle_", kind.name, ending));
    return all;
  }();
  Linker::Symbols symbols;
  [&]<size_t... number>(std::index_sequence<number...>) {
    (symbols.emplace_back(
         names[number].c_str(),
         reinterpret_cast<void *>(handleCheck<number / 2, number % 2 != 0>)),
     ...);
  }(std::make_index_sequence<2 * checkKinds.size()>());
  return symbols;
}

} // namespace tileproof

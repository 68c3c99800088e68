// What the parser hands to the rules: instructions, inputs and attributes. All
// text is a view of the file.

#ifndef TILEPROOF_VISA_MODEL_STATEMENT_H
#define TILEPROOF_VISA_MODEL_STATEMENT_H

#include "Visa/Model/Opcode.h"
#include "Visa/Model/Variable.h"

namespace tileproof::visa {

enum class Modifier : uint8_t { None, Negate, Absolute, NegateAbsolute, Not };

/// As they are written, in the order of Modifier.
inline constexpr std::array<std::string_view, 5> modifierNames = {
    "", "(-)", "(abs)", "(-abs)", "(~)"};

struct Region {
  enum class Shape : uint8_t {
    /// <h>
    Stride,
    /// <w,h>, with an address for each row.
    Rows,
    /// <v;w,h>
    Full,
  };

  Shape shape = Shape::Full;
  int64_t vertical = 0;
  int64_t width = 1;
  int64_t horizontal = 0;

  bool operator==(const Region &) const = default;
};

struct Operand {
  const Slot *slot = nullptr;
  OperandKind kind = OperandKind::Number;
  Position at = {};
  /// For an indirect operand, the address variable.
  const Variable *variable = nullptr;
  Type type = Type::UD;
  Modifier modifier = Modifier::None;
  /// A number, an integer immediate, or the offset of an operand with one.
  int64_t value = 0;
  int64_t row = 0;
  int64_t column = 0;
  Region region = {};
  std::string_view label = {};

  bool isNull() const { return variable && variable->is("%null"); }
};

struct SuffixValue {
  const Suffix *suffix = nullptr;
  Position at = {};
  /// Without the first dot; in lower case if either case is taken.
  std::string text = {};
  /// A number's value, or how many words or letters there are.
  int64_t number = 0;
};

/// What follows the colon of an LSC message's data.
struct DataShape {
  enum class Layout : uint8_t {
    /// d32x4t
    Vector,
    /// d32.xyz
    Channels,
    /// d16.2x16x8nn
    Block,
    /// 32x4
    TypedBlock,
  };

  Position at = {};
  std::string_view text = {};
  Layout layout = Layout::Vector;
  /// The size of an element in memory and in a register.
  int64_t memoryBytes = 1;
  int64_t registerBytes = 1;
  /// A word goes to the high half of its dword.
  bool high = false;
  /// Elements or channels for each address.
  int64_t length = 1;
  std::string_view channels = {};
  int64_t blocks = 1;
  int64_t width = 1;
  int64_t height = 1;
  bool transposed = false;
  bool vnni = false;

  bool widens() const { return memoryBytes != registerBytes; }
};

/// An LSC address, apart from the operands in it.
struct LscAddress {
  Position at = {};
  std::string_view model = "flat";
  int64_t scale = 1;
  int64_t offset = 0;
  /// Zero where the address states no size.
  int64_t bits = 0;
  Position bitsAt = {};

  bool isStateful() const { return model != "flat" && model != "arg"; }
};

struct Instruction {
  const Opcode *opcode = nullptr;
  Position at = {};
  std::optional<Operand> guard = {};
  /// The guard has .any or .all.
  bool guardReduced = false;
  std::vector<SuffixValue> suffixes = {};
  /// Line 0 if no execution size is written.
  Position lanesAt = {};
  int64_t lanes = 1;
  int64_t firstLane = 0;
  bool noMask = false;
  int64_t owords = 0;
  std::vector<Operand> operands = {};
  DataShape shape = {};
  LscAddress address = {};

  std::string_view name() const { return opcode->name; }
  bool is(Trait trait) const { return opcode->is(trait); }
  bool is(const Form &form) const { return opcode->form == &form; }

  /// Null if it was left out.
  const SuffixValue *find(const Suffix &suffix) const;
  const Operand *find(const Slot &slot) const;
  /// For what the form requires.
  const SuffixValue &get(const Suffix &suffix) const { return *find(suffix); }
  const Operand &get(const Slot &slot) const { return *find(slot); }
  /// An LSC message's unit.
  std::string_view unit() const { return suffixes.front().text; }
};

struct Input {
  const Variable *variable = nullptr;
  Position at = {};
  int64_t offset = 0;
  int64_t size = 0;
  /// The runtime places it, so its offset means nothing.
  bool pseudo = false;
};

struct Attribute {
  std::string_view name = {};
  Position at = {};
  Position valueAt = {};
  std::optional<int64_t> number = {};
  std::optional<std::string_view> string = {};
};

/// Takes the statements of a file in their order. One with an error in its text
/// is left out.
class Listener {
public:
  virtual ~Listener() = default;

  virtual void beginKernel() = 0;
  /// May mark the variable as faulty.
  virtual void declare(Variable &variable) = 0;
  virtual void variableAttribute(const Attribute &attribute) = 0;
  virtual void kernelAttribute(const Attribute &attribute) = 0;
  virtual void input(const Input &input) = 0;
  virtual void function(std::string_view name, Position at) = 0;
  virtual void label(std::string_view name, Position at) = 0;
  virtual void instruction(const Instruction &instruction) = 0;
  /// More instructions may follow, and then this again.
  virtual void endKernel() = 0;
};

} // namespace tileproof::visa

#endif

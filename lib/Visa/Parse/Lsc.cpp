#include "Visa/Parse/Lsc.h"

#include "Visa/Model/Forms.h"
#include "Visa/Parse/Operands.h"

#include <charconv>
#include <utility>

namespace tileproof::visa {

namespace {

using Layout = DataShape::Layout;

struct ElementSize {
  /// What follows 'd' or 'u'. A name stands before those that it starts with.
  std::string_view name;
  int64_t memoryBytes;
  int64_t registerBytes;
  bool high = false;
};

constexpr auto elementSizes =
    std::to_array<ElementSize>({{"16u32h", 2, 4, true},
                                {"16c32h", 2, 4, true},
                                {"16u32", 2, 4},
                                {"16c32", 2, 4},
                                {"8u32", 1, 4},
                                {"8c32", 1, 4},
                                {"64", 8, 8},
                                {"32", 4, 4},
                                {"16", 2, 2},
                                {"8", 1, 1}});

bool consume(std::string_view &text, std::string_view prefix) {
  bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

/// Zero if there is no number that fits the format's 16 bits.
int64_t consumeNumber(std::string_view &text) {
  uint16_t number = 0;
  const char *begin = text.data();
  text.remove_prefix(std::from_chars(begin, begin + text.size(), number).ptr -
                     begin);
  return number;
}

bool consumeElementSize(std::string_view &text, DataShape &shape) {
  if (consume(text, "d") || consume(text, "u"))
    for (const ElementSize &size : elementSizes)
      if (consume(text, size.name)) {
        shape.memoryBytes = size.memoryBytes;
        shape.registerBytes = size.registerBytes;
        shape.high = size.high;
        return true;
      }
  return false;
}

bool consumeBlock(std::string_view &text, DataShape &shape) {
  shape.width = consumeNumber(text);
  shape.height = consume(text, "x") ? consumeNumber(text) : 0;
  if (shape.layout == Layout::Block) {
    if (consume(text, "x"))
      shape.blocks = std::exchange(
          shape.width, std::exchange(shape.height, consumeNumber(text)));
    for (bool *flag : {&shape.transposed, &shape.vnni})
      *flag = !consume(text, "n") && consume(text, "t");
  }
  return shape.blocks > 0 && shape.width > 0 && shape.height > 0;
}

bool consumeChannels(std::string_view &text, DataShape &shape) {
  shape.layout = Layout::Channels;
  shape.channels = text;
  shape.length = 0;
  for (std::string_view channel : {"x", "y", "z", "w"})
    shape.length += consume(text, channel) ? 1 : 0;
  return shape.length > 0;
}

bool consumeVector(std::string_view &text, DataShape &shape) {
  if (consume(text, "x"))
    shape.length = consumeNumber(text);
  shape.transposed = consume(text, "t");
  return shape.length == 1 || isAmong(cat(shape.length), "2 3 4 8 16 32 64");
}

bool consumeShape(std::string_view &text, DataShape &shape) {
  if (shape.layout == Layout::TypedBlock)
    return consumeBlock(text, shape);
  if (!consumeElementSize(text, shape))
    return false;
  if (shape.layout == Layout::Block)
    return consume(text, ".") && consumeBlock(text, shape);
  return consume(text, ".") ? consumeChannels(text, shape)
                            : consumeVector(text, shape);
}

class AddressReader {
public:
  AddressReader(Reader &in, Instruction &instruction)
      : in(in), instruction(instruction), address(instruction.address) {}

  void read() {
    address.at = in.here();
    readModel();
    bool bracketsOptional =
        instruction.is(Trait::AppendCounter) || instruction.is(form::stateInfo);
    if (bracketsOptional && in.peek() != '[')
      return;
    in.expect("[");
    if (instruction.is(Trait::Block2d))
      readBlock();
    else if (instruction.unit() == "tgm")
      readCoordinates();
    else
      readOffsets();
    in.expect("]");
    if (!instruction.is(Trait::Block2d) &&
        (!bracketsOptional || in.peek() == ':'))
      readSize();
  }

private:
  void addScalar(const Slot &slot) {
    instruction.operands.push_back(readScalar(in, slot, instruction.name()));
  }
  void addPayload(const Slot &slot) {
    instruction.operands.push_back(readPayload(in, slot, instruction.name()));
  }

  /// Reads "+ 16" or "- 16", if it is there.
  int64_t readDisplacement() {
    if (!in.accept("+") && in.peek() != '-')
      return 0;
    // A dump may print a negative one as its 32 bits.
    constexpr int64_t largest = 0xFFFFFFFF;
    return static_cast<int32_t>(
        in.bounded("an address's offset", -largest, largest, Precedence::Sum));
  }

  void readModel() {
    if (in.peek() == '[')
      return;
    if (!isAmong(in.peekWord(), addressModels)) {
      in.expected(cat("an address, which starts with ", either(addressModels)));
      return;
    }
    address.model = in.take(in.peekWord());
    if (!address.isStateful() && in.peek() != '(')
      return;
    in.expect("(");
    addScalar(slot::lscSurface);
    if (address.isStateful() && in.accept(","))
      in.expression();
    in.expect(")");
  }

  void readOffsets() {
    if (!in.atName()) {
      address.scale = in.bounded("an address's scale", 0, Reader::largestField,
                                 Precedence::Primary);
      in.expect("*");
    }
    addPayload(slot::addresses);
    address.offset = readDisplacement();
    if (instruction.is(Trait::Strided) && in.accept(","))
      addScalar(slot::stride);
  }

  void readCoordinates() {
    for (const Slot *slot : {&slot::u, &slot::v, &slot::r, &slot::lod}) {
      if (slot != &slot::u && !in.accept(","))
        return;
      addPayload(*slot);
      if (slot != &slot::lod)
        readDisplacement();
    }
  }

  void readBlock() {
    if (instruction.unit() != "tgm") {
      addScalar(slot::blockBase);
      if (in.accept("+")) {
        instruction.operands.back().slot = &slot::blockDescriptor;
        in.expect("(");
        in.expression();
        in.expect(",");
        in.expression();
        in.expect(")");
        return;
      }
      in.expect(",");
      for (const Slot *slot :
           {&slot::surfaceWidth, &slot::surfaceHeight, &slot::surfacePitch}) {
        addScalar(*slot);
        in.expect(",");
      }
    }
    addScalar(slot::blockX);
    readDisplacement();
    in.expect(",");
    addScalar(slot::blockY);
    readDisplacement();
  }

  void readSize() {
    constexpr WordList sizes = "a16 a32 a32s a32u a64";
    address.bitsAt = in.here();
    if (!in.accept(":") || !isAmong(in.peekWord(), sizes)) {
      in.expected(cat("the size of the addresses (", either(sizes, ":"), ")"));
      return;
    }
    std::string_view digits = in.take(in.peekWord()).substr(1);
    address.bits = consumeNumber(digits);
  }

  Reader &in;
  Instruction &instruction;
  LscAddress &address;
};

} // namespace

DataShape readDataShape(Reader &in, const Instruction &instruction) {
  DataShape shape;
  std::string_view example = "d32, d8u32, d32x4, d64x16t or d32.xyz";
  if (instruction.is(Trait::Block2d)) {
    bool typed = instruction.unit() == "tgm";
    shape.layout = typed ? Layout::TypedBlock : Layout::Block;
    example = typed ? "32x4" : "d16.2x16x8nn";
  }
  if (!in.accept(":"))
    in.expected(cat("':' and the shape of the data, such as ", example));
  shape.at = in.here();
  shape.text =
      in.take(in.peekWhile([](char c) { return isWordPart(c) || c == '.'; }));
  std::string_view rest = shape.text;
  if (!consumeShape(rest, shape) || !rest.empty())
    in.complain({Rule::VisaLscDataShape, shape.at,
                 cat(instruction.name(), " takes a shape such as ", example,
                     ", but this is ", quote(shape.text))});
  return shape;
}

void readLscAddress(Reader &in, Instruction &instruction) {
  AddressReader(in, instruction).read();
}

} // namespace tileproof::visa

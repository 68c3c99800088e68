#include "Exec/Native/Lanes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include "tileproof/core.h"

using namespace mlir;

namespace tileproof {

int64_t LaneBuilder::lanesOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

unsigned LaneBuilder::widthOf(Type type) {
  return getElementTypeOrSelf(type).getIntOrFloatBitWidth();
}

bool LaneBuilder::isFloat(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type));
}

VectorType LaneBuilder::flatType(Type type) {
  return VectorType::get(
      lanesOf(type), isFloat(type)
                         ? getElementTypeOrSelf(type)
                         : IntegerType::get(type.getContext(), widthOf(type)));
}

Value LaneBuilder::flatten(Value value) {
  VectorType flat = flatType(value.getType());
  auto shaped = dyn_cast<VectorType>(value.getType());
  if (shaped && shaped.getRank() != 1)
    value = vector::ShapeCastOp::create(
        *this, VectorType::get(flat.getShape(), shaped.getElementType()),
        value);
  Type signless = shaped ? flat : flat.getElementType();
  if (value.getType() != signless)
    value =
        UnrealizedConversionCastOp::create(*this, signless, value).getResult(0);
  return shaped ? value : vector::BroadcastOp::create(*this, flat, value);
}

Value LaneBuilder::restore(Value flat, Type type) {
  Value value = recut(flat, flatType(type).getElementType());
  auto shaped = dyn_cast<VectorType>(type);
  if (!shaped)
    value = vector::ExtractOp::create(*this, value, 0);
  Type withSign =
      shaped ? VectorType::get(lanesOf(type), shaped.getElementType()) : type;
  if (value.getType() != withSign)
    value =
        UnrealizedConversionCastOp::create(*this, withSign, value).getResult(0);
  return withSign == type ? value
                          : vector::ShapeCastOp::create(*this, type, value);
}

Value LaneBuilder::gather(Value from, int64_t lanes,
                          function_ref<int64_t(int64_t)> source) {
  return vector::ShuffleOp::create(
      *this, from, from, llvm::map_to_vector(llvm::seq(lanes), source));
}

Value LaneBuilder::join(Value low, Value high) {
  return vector::ShuffleOp::create(
      *this, low, high,
      llvm::to_vector(
          llvm::seq(lanesOf(low.getType()) + lanesOf(high.getType()))));
}

Value LaneBuilder::recut(Value from, Type element) {
  int64_t bits = lanesOf(from.getType()) * widthOf(from.getType());
  auto type = VectorType::get(bits / widthOf(element), element);
  return type == from.getType() ? from
                                : vector::BitCastOp::create(*this, type, from);
}

Value LaneBuilder::resize(Value from, Type element, bool isSigned) {
  auto type = VectorType::get(lanesOf(from.getType()), element);
  bool grows = widthOf(element) > widthOf(from.getType());
  if (type == from.getType())
    return from;
  if (isFloat(element))
    return grows ? Value(arith::ExtFOp::create(*this, type, from))
                 : arith::TruncFOp::create(*this, type, from);
  if (!grows)
    return arith::TruncIOp::create(*this, type, from);
  return isSigned ? Value(arith::ExtSIOp::create(*this, type, from))
                  : arith::ExtUIOp::create(*this, type, from);
}

Value LaneBuilder::like(Value model, int64_t number) {
  return like(model, arith::ConstantIntOp::create(*this, number, 64));
}

Value LaneBuilder::like(Value model, Value scalar) {
  return gather(resize(flatten(scalar), getElementTypeOrSelf(model)),
                lanesOf(model.getType()), [](int64_t) { return 0; });
}

Value LaneBuilder::withoutSubnormals(Value from) {
  using namespace arith;
  Type element = getElementTypeOrSelf(from);
  if (!isa<BFloat16Type, Float32Type>(element))
    return from;
  Value bits = recut(from, getIntegerType(widthOf(element)));
  int64_t sign = int64_t{1} << (widthOf(element) - 1);
  Value exponent = apply<AndIOp>(bits, like(bits, sign - (sign >> 8)));
  Value isTiny =
      CmpIOp::create(*this, CmpIPredicate::eq, exponent, like(bits, 0));
  Value zero = apply<AndIOp>(bits, like(bits, sign));
  return recut(SelectOp::create(*this, isTiny, zero, bits), element);
}

Value LaneBuilder::addressOf(Value registers, size_t offset) {
  return LLVM::GEPOp::create(
      *this, registers.getType(), getI8Type(), registers,
      ArrayRef<LLVM::GEPArg>(static_cast<int32_t>(offset)));
}

void LaneBuilder::setRegister(Value registers, size_t offset, int32_t value) {
  Value word = arith::ConstantIntOp::create(*this, value, 32);
  LLVM::StoreOp::create(*this, word, addressOf(registers, offset));
}

Value LaneBuilder::mode(Value model, Value registers, size_t offset) {
  return like(model, LLVM::LoadOp::create(*this, getI32Type(),
                                          addressOf(registers, offset)));
}

/// The lanes have a bit to spare. tileproof/core.h describes the bits of
/// a rounding mode.
Value LaneBuilder::shiftRounding(Value from, Value shift, Value rounding) {
  using namespace arith;
  Value one = like(from, 1);
  auto bit = [&](Value of, int64_t position) {
    return apply<AndIOp>(apply<ShRUIOp>(of, like(from, position)), one);
  };
  Value bySign =
      apply<AndIOp>(bit(rounding, 1), bit(from, widthOf(from.getType()) - 1));
  Value byParity = apply<AndIOp>(bit(rounding, 2), apply<ShRSIOp>(from, shift));
  Value up = apply<XOrIOp>(bit(rounding, 0), apply<XOrIOp>(bySign, byParity));
  Value lost = apply<SubIOp>(apply<ShLIOp>(one, shift), one);
  Value bias = SelectOp::create(
      *this, CmpIOp::create(*this, CmpIPredicate::eq, bit(rounding, 3), one),
      apply<ShRUIOp>(apply<AddIOp>(lost, up), one), apply<MulIOp>(lost, up));
  return apply<ShRSIOp>(apply<AddIOp>(from, bias), shift);
}

Value LaneBuilder::shiftRoundSaturate(Value from, Value shift, Type element,
                                      bool isSigned, Value registers) {
  using namespace arith;
  unsigned width = widthOf(from.getType());
  Value wide = from;
  if (shift || widthOf(element) == width)
    wide = resize(from, getIntegerType(2 * width));
  if (shift) {
    shift = apply<MinUIOp>(like(wide, shift), like(wide, width));
    wide = shiftRounding(
        wide, shift, mode(wide, registers, offsetof(TileproofCore, rounding)));
  }

  Value one = like(wide, 1);
  Value span = apply<ShLIOp>(one, like(wide, widthOf(element) - isSigned));
  Value saturation = mode(wide, registers, offsetof(TileproofCore, saturation));
  // The symmetric mode has bit 1 set, and spares the lowest value.
  Value least = isSigned ? apply<SubIOp>(apply<ShRUIOp>(saturation, one), span)
                         : like(wide, 0);
  Value held =
      apply<MinSIOp>(apply<MaxSIOp>(wide, least), apply<SubIOp>(span, one));
  return resize(SelectOp::create(
                    *this,
                    CmpIOp::create(*this, CmpIPredicate::uge, saturation, one),
                    held, wide),
                element);
}

} // namespace tileproof

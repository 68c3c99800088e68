#include "Exec/Native/Lanes.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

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

} // namespace tileproof

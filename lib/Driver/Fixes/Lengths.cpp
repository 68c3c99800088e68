// Other amounts for the host's transfers. None is made to reach past its buffer
// or to leave part of a result unwritten, even if the design would then finish.

#include "Driver/Fixes/FixStrategies.h"

#include "Dialect/IR/DmaOps.h"
#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace tileproof::fix {
namespace {

/// A transfer with one descriptor, all of whose numbers are constant.
class Shape {
public:
  static std::optional<Shape> of(const FixContext &context,
                                 Operation *transfer);

  int64_t elements() const { return runs * length; }
  /// Empty if no one number can be changed to move so many.
  Splices resize(int64_t elements) const;

  int64_t bufferElements = 0;

private:
  /// One step of the walk through the buffer, outermost first.
  struct Step {
    int64_t size;
    int64_t stride;
    OpText::Tokens written;
  };

  Shape(OpText transfer, OpText descriptor)
      : transfer(std::move(transfer)), descriptor(std::move(descriptor)) {}

  bool read(aiex::MemcpyNdOp op);
  bool read(aie::DmaBdOp op);
  bool addSteps(ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides,
                ArrayRef<OpText::Tokens> written);
  /// Whether it stays in its buffer with another size for one step.
  bool fits(const Step &step, int64_t size) const;
  Splices repeat(int64_t times) const;

  OpText transfer;
  OpText descriptor;
  bool isTask = false;
  int64_t offset = 0;
  int64_t runs = 1;
  int64_t length = 1;
  OpText::Tokens writtenLength;
  /// The step from one run to the next, and those within a run.
  std::optional<Step> iteration;
  std::vector<Step> steps;
};

bool Shape::addSteps(ArrayRef<OpFoldResult> sizes,
                     ArrayRef<OpFoldResult> strides,
                     ArrayRef<OpText::Tokens> written) {
  auto counts = getConstantIntValues(sizes);
  auto distances = getConstantIntValues(strides);
  if (!counts || !distances || written.size() != sizes.size())
    return false;
  for (auto [size, stride, tokens] : llvm::zip(*counts, *distances, written))
    steps.push_back({size, stride, tokens.take_front()});
  if (steps.size() == maxDimensions) {
    iteration = steps.front();
    steps.erase(steps.begin());
  }
  return true;
}

bool Shape::read(aiex::MemcpyNdOp op) {
  std::vector<OpText::Tokens> operands = descriptor.operands();
  auto offsets = getConstantIntValues(op.getMixedOffsets());
  if (operands.empty() || !offsets)
    return false;
  // The sizes follow the offsets.
  OpText::Tokens rest = operands.front().drop_until(
      [](OpText::Token token) { return token == "]"; });
  if (rest.empty() || !addSteps(op.getMixedSizes(), op.getMixedStrides(),
                                OpText::itemsOf(rest.drop_front())))
    return false;
  runs = iteration->size;
  offset = offsets->front() * iteration->stride;
  for (auto [step, start] : llvm::zip(steps, llvm::drop_begin(*offsets))) {
    length *= step.size;
    offset += start * step.stride;
  }
  return true;
}

bool Shape::read(aie::DmaBdOp op) {
  OpFoldResult mixedLength = op.getMixedLength();
  auto numbers = mixedLength
                     ? getConstantIntValues({op.getMixedOffset(), mixedLength})
                     : std::nullopt;
  std::vector<OpText::Tokens> sizes = descriptor.valuesOf("sizes");
  sizes = sizes.empty() ? descriptor.valuesOf("size")
                        : OpText::itemsOf(sizes.front());
  if (!numbers || !addSteps(op.getMixedSizes(), op.getMixedStrides(), sizes))
    return false;
  offset = numbers->front();
  length = numbers->back();
  if (auto named = descriptor.valuesOf("len"); !named.empty())
    writtenLength = named.front().take_front();
  else if (auto operands = descriptor.operands();
           operands.size() > 2 && operands[2].size() == 1)
    writtenLength = operands[2];
  if (steps.empty())
    steps.push_back({length, 1, {}});
  return true;
}

std::optional<Shape> Shape::of(const FixContext &context, Operation *transfer) {
  SmallVector<Operation *> parts;
  transfer->walk([&](Operation *op) {
    if (isa<aie::DmaBdOp, aiex::MemcpyNdOp>(op))
      parts.push_back(op);
  });
  if (parts.size() != 1)
    return std::nullopt;
  auto buffer = dyn_cast<MemRefType>(parts.front()->getOperand(0).getType());
  if (!buffer || !buffer.hasStaticShape())
    return std::nullopt;
  Shape shape(context.textOf(transfer), context.textOf(parts.front()));
  shape.bufferElements = buffer.getNumElements();
  shape.isTask = parts.front() != transfer;
  if (auto repeats = transfer->getAttrOfType<IntegerAttr>("repeat_count"))
    shape.runs = repeats.getInt() + 1;
  bool known = shape.isTask ? shape.read(cast<aie::DmaBdOp>(parts.front()))
                            : shape.read(cast<aiex::MemcpyNdOp>(transfer));
  if (!known || shape.elements() <= 0)
    return std::nullopt;
  return shape;
}

bool Shape::fits(const Step &step, int64_t size) const {
  int64_t last = offset + (size - step.size) * step.stride;
  for (const Step &each : steps)
    last += (each.size - 1) * each.stride;
  if (iteration)
    last += (iteration->size - 1) * iteration->stride;
  return last < bufferElements;
}

Splices Shape::repeat(int64_t times) const {
  Splices splices;
  if (iteration && iteration->size == runs) {
    if (!fits(*iteration, times))
      return {};
    splices.push_back(descriptor.replace(iteration->written, cat(times)));
  }
  if (isTask)
    splices.push_back(transfer.setAttribute("repeat_count", cat(times - 1)));
  return splices;
}

/// Only the outermost step is changed, as another would change the layout.
Splices Shape::resize(int64_t elements) const {
  if (runs > 1)
    return elements % length == 0 ? repeat(elements / length) : Splices{};
  const Step &step =
      *std::find_if(steps.begin(), steps.end() - 1,
                    [](const Step &each) { return each.size > 1; });
  int64_t size = step.size * elements / length;
  if (size * length != step.size * elements || !fits(step, size) ||
      (isTask && writtenLength.empty()))
    return {};
  Splices splices;
  if (!step.written.empty())
    splices.push_back(descriptor.replace(step.written, cat(size)));
  if (isTask)
    splices.push_back(descriptor.replace(writtenLength, cat(elements)));
  return splices;
}

} // namespace

FixAttempt lengthenSupply(FixContext &context) {
  const std::optional<Facts::Shortfall> &shortfall =
      context.finding.facts.shortfall;
  Operation *transfer = shortfall ? context.transferAt(shortfall->at) : nullptr;
  if (!transfer || !context.waitGraph)
    return {};
  auto [at, moved, needed] = *shortfall;
  std::vector<Change> changes;
  if (std::optional<Shape> shape = Shape::of(context, transfer)) {
    int64_t now = shape->elements();
    // In a loop, one op stands for several transfers.
    for (int64_t wanted : {now + needed - moved, now * needed / moved})
      if (moved != now || changes.empty())
        changes.push_back(
            {.action = cat("send ", wanted, " elements in this transfer"),
             .splices = shape->resize(wanted),
             .subject = context.draft.originOf(at)});
  }
  SetVector<Operation *> fifos;
  for (const WaitNode &node : context.waitGraph->nodes)
    if (node.fifo)
      fifos.insert(context.opAt(node.fifo->at));
  for (Operation *op : fifos)
    if (auto fifo = dyn_cast_if_present<aie::FifoOp>(op);
        fifo && fifo.getRepeatCount()) {
      int64_t times = *fifo.getRepeatCount() * needed / moved;
      changes.push_back(
          {cat("send each object of @", fifo.getSymName(), " ", times,
               " times, not ", *fifo.getRepeatCount()),
           {context.textOf(op).setAttribute("repeat_count", cat(times))}});
    }
  return context.attemptEach(std::move(changes));
}

FixAttempt shortenResult(FixContext &context) {
  if (!context.waitGraph || context.waitGraph->nodes.size() < 2)
    return {};
  const WaitNode &awaited = context.waitGraph->nodes[1];
  Operation *transfer = context.transferAt(awaited.at);
  std::optional<Shape> shape = transfer && !awaited.port->sends()
                                   ? Shape::of(context, transfer)
                                   : std::nullopt;
  if (!shape || shape->elements() <= shape->bufferElements)
    return {};
  return context.attempt(
      {cat("receive the ", shape->bufferElements,
           " elements that the buffer holds, not ", shape->elements()),
       shape->resize(shape->bufferElements)});
}

} // namespace tileproof::fix

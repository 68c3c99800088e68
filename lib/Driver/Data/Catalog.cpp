#include "Driver/Data/Catalog.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/OpIds.h"
#include "Dialect/IR/Queries.h"
#include "Exec/Abstract/MemoryUses.h"
#include "Exec/Native/Kernels.h"
#include "Support/Wording.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace tileproof::data {
namespace {

StringRef bareName(const Endpoint &end) {
  return StringRef(end.fifo.name).drop_front();
}

bool isPadded(const BufferDescriptor &descriptor) {
  return llvm::any_of(descriptor.pattern, [](const Dimension &dimension) {
    return dimension.padBefore != 0 || dimension.padAfter != 0;
  });
}

bool isLinear(const BufferDescriptor &descriptor) {
  uint64_t next = 1;
  for (const Dimension &dimension : descriptor.pattern) {
    if (next < descriptor.length && dimension.wrap != 1 &&
        dimension.stride != next)
      return false;
    if (dimension.wrap == 0)
      break;
    next *= dimension.wrap;
  }
  return !isPadded(descriptor);
}

/// The first BD that each channel is started on.
std::map<Port, const BufferDescriptor *>
firstDescriptors(const Configuration &configuration, const Sequence &sequence) {
  std::map<std::pair<Coord, uint32_t>, const BufferDescriptor *> written;
  std::map<Port, const BufferDescriptor *> first;
  for (const Instruction &instruction : llvm::concat<const Instruction>(
           configuration.setUp, sequence.instructions))
    if (const auto *write = std::get_if<WriteDescriptor>(&instruction.action))
      written[{write->tile, write->number}] = &write->descriptor;
    else if (const auto *push = std::get_if<Push>(&instruction.action))
      first.try_emplace(push->channel,
                        written[{push->channel.tile, push->firstDescriptor}]);
  return first;
}

Holder holderOf(const Endpoint &end) {
  return {Holder::Fifo, end.label, end.type, end.fifo.at};
}

} // namespace

ArrayType arrayTypeOf(BaseMemRefType type) {
  Type element = type.getElementType();
  ArrayType array = {ElementKind::Signed, aie::elementBytes(type)};
  if (type.hasStaticShape())
    array.shape.assign(type.getShape().begin(), type.getShape().end());
  if (element.isBF16())
    array.kind = ElementKind::BFloat;
  else if (element.isF16() || element.isF32() || element.isF64())
    array.kind = ElementKind::Float;
  else if (!element.isIntOrIndex() || array.elementBytes > sizeof(uint64_t) ||
           !std::has_single_bit(array.elementBytes))
    return {.shape = {type.hasStaticShape() ? array.byteCount() : 0}};
  else if (element.isUnsignedInteger())
    array.kind = ElementKind::Unsigned;
  return array;
}

bool movesObjects(const Configuration &configuration, const Port &port,
                  const BufferDescriptor &descriptor) {
  if (!descriptor.buffer || descriptor.circle.bytes != 0 ||
      isPadded(descriptor) || configuration.payloadOf(port).objectBytes == 0)
    return false;
  const Buffer &buffer = configuration.buffers[*descriptor.buffer];
  uint64_t start =
      descriptor.address % configuration.device->limits(port.tile).memoryBytes;
  return start + descriptor.length * wordBytes <= buffer.address + buffer.bytes;
}

std::string Holder::title() const {
  return cat(kind == Argument ? "argument " : "@", label);
}

Catalog::Catalog(const Design &design, const Kernels *kernels)
    : design(design) {
  auto add = [&](Operation *op, Type type) {
    types.emplace(idOf(op), arrayTypeOf(cast<BaseMemRefType>(type)));
  };
  auto share = [&](ArrayAttr fifos, bool produces) {
    for (StringRef name : fifos.getAsValueRange<FlatSymbolRefAttr>())
      if (fifos.size() > 1)
        timeShared.emplace(cat("@", name), produces);
  };
  for (uint32_t number = 0; number <= design.others.size(); ++number) {
    const Design &part = design.numbered(number);
    if (!part.device)
      continue;
    part.device->walk([&](Operation *op) {
      if (auto fifo = dyn_cast<aie::FifoOp>(op)) {
        add(op, fifo.getObjectType());
        add(op, fifo.getConsumerObjectType());
      } else if (auto pool = dyn_cast<aie::PoolOp>(op)) {
        add(op, pool.getElemType());
      } else if (auto buffer = dyn_cast<aie::BufferOp>(op)) {
        add(op, buffer.getType());
      } else if (auto link = dyn_cast<aie::FifoLinkOp>(op);
                 link && link.isTimeShared()) {
        share(link.getFifoIns(), false);
        share(link.getFifoOuts(), true);
      } else if (isa<func::CallOp>(op)) {
        addCall(op, kernels);
      }
    });
    llvm::append_range(endpoints, endpointsOf(part.configuration));
    for (const Buffer &buffer : part.configuration.buffers)
      if (!buffer.symbol.empty())
        buffers.try_emplace(buffer.symbol, &buffer);
  }
}

void Catalog::addCall(Operation *op, const Kernels *kernels) {
  Call call = {cast<func::CallOp>(op).getCallee().str()};
  unsigned pointers = 0;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<BaseMemRefType>(operand.get().getType()))
      continue;
    if (!isPrivate(rootOf(operand.get())))
      call.operands.push_back({operand.getOperandNumber(), pointers});
    ++pointers;
  }
  // Several objects may define it, each for its own cores.
  std::map<unsigned, std::set<char>> answers;
  for (size_t i = 0; kernels && i < kernels->all.size(); ++i)
    if (const KernelFunction *function =
            kernels->all[i]->findFunction(call.name)) {
      call.line = function->line;
      pointers = 0;
      for (auto [type, writes] :
           llvm::zip(function->parameters, function->writtenParameters))
        if (type == "ptr")
          answers[pointers++].insert(writes);
    }
  for (Call::Operand &operand : call.operands)
    if (const std::set<char> &all = answers[operand.pointer];
        all.size() == 1 && !all.contains('?'))
      operand.isWritten = all.contains('1');
  calls.try_emplace(idOf(op), std::move(call));
}

const Catalog::Call *Catalog::callAt(OpId at) const {
  auto found = calls.find(at);
  return found == calls.end() ? nullptr : &found->second;
}

/// Flat if the op declares nothing of this size.
ArrayType Catalog::typeOf(OpId at, uint64_t bytes) const {
  ArrayType type;
  for (auto [it, end] = types.equal_range(at); it != end; ++it) {
    type = it->second;
    if (type.byteCount() == bytes)
      return type;
  }
  type.shape = {bytes / type.elementBytes};
  return type;
}

ArrayType Catalog::typeOf(const Buffer &buffer) const {
  return typeOf(buffer.at, buffer.bytes);
}

std::vector<ArrayType> Catalog::argumentTypes() const {
  std::vector<ArrayType> all;
  if (aie::RuntimeSequenceOp sequence = design.sequenceOp)
    for (Type type : sequence.getBody().getArgumentTypes()) {
      auto memref = dyn_cast<BaseMemRefType>(type);
      all.push_back(memref ? arrayTypeOf(memref) : ArrayType());
    }
  return all;
}

std::vector<Endpoint>
Catalog::endpointsOfPorts(const Configuration &whole) const {
  std::vector<ArrayType> arguments = argumentTypes();
  auto descriptors = firstDescriptors(whole, design.sequence);
  std::vector<Endpoint> ends;
  for (const auto &[port, payload] : whole.payloads) {
    if (port.kind != Port::Dma || !payload.name.starts_with('@'))
      continue;
    Endpoint end = {"", payload, port.sends(), port.tile};
    end.port = port;
    const BufferDescriptor *first = descriptors[port];
    end.transforms = first && first->buffer && !isLinear(*first);
    end.type = {ElementKind::Signed, wordBytes};
    if (payload.objectBytes != 0)
      end.type = typeOf(payload.at, payload.objectBytes);
    else if (first && first->buffer)
      end.type = typeOf(whole.buffers[*first->buffer]);
    else if (auto number = HostAddress::argumentOf(first ? first->address : 0);
             number && *number < arguments.size())
      end.type = {arguments[*number].kind, arguments[*number].elementBytes};
    if (!timeShared.contains({payload.name, end.produces}) ||
        port.tile.row == 0)
      ends.push_back(std::move(end));
  }
  return ends;
}

std::vector<Endpoint>
Catalog::endpointsOf(const Configuration &configuration) const {
  std::vector<Endpoint> ends = endpointsOfPorts(configuration);
  std::map<uint32_t, Coord> users;
  for (const CoreOutline &core : configuration.cores)
    for (const Site &site : core.sites)
      if (site.kind == Site::AcquireObjects)
        users.emplace(site.fifoEnd, core.tile);
  for (auto [index, tile] : users) {
    const FifoEnd &own = configuration.fifoEnds[index];
    // A consumer that shares its producer's memory has the same objects.
    auto filler = llvm::find_if(users, [&](const auto &user) {
      const FifoEnd &other = configuration.fifoEnds[user.first];
      return other.produces && other.pool == own.pool &&
             (!own.produces || user.first == index);
    });
    if (filler == users.end())
      continue;
    auto end = llvm::find_if(ends, [&](const Endpoint &each) {
      return own.produces && each.produces && each.fifo.name == own.fifo.name &&
             !each.releasedAt;
    });
    if (end == ends.end())
      end = ends.insert(end, {"", own.fifo, own.produces, tile,
                              typeOf(own.fifo.at, own.fifo.objectBytes)});
    end->releasedAt = filler->first;
  }

  std::ranges::sort(ends, {}, [](const Endpoint &end) {
    return std::tuple(end.fifo.name, !end.produces, end.tile, end.port);
  });
  for (Endpoint &end : ends) {
    bool isAlone = llvm::count_if(ends, [&](const Endpoint &other) {
                     return other.fifo.name == end.fifo.name &&
                            other.produces == end.produces;
                   }) == 1;
    const char *role = end.produces ? "producer" : "consumer";
    end.label = cat(bareName(end), ":",
                    isAlone ? role : cat(end.tile.column, ",", end.tile.row));
  }
  return ends;
}

llvm::Expected<Holder> Catalog::findArgument(unsigned number) const {
  std::vector<ArrayType> arguments = argumentTypes();
  if (number >= arguments.size())
    return llvm::createStringError(cat("there is no argument ", number,
                                       ": the sequence has ", arguments.size(),
                                       ", counted from 0"));
  aie::RuntimeSequenceOp sequence = design.sequenceOp;
  if (!isa<BaseMemRefType>(sequence.getBody().getArgument(number).getType()))
    return llvm::createStringError(cat("argument ", number, " is a scalar"));
  return Holder{Holder::Argument, cat(number), arguments[number],
                design.sequence.at, number};
}

llvm::Error Catalog::explainUnknown(StringRef name) const {
  constexpr size_t mostOffered = 6;
  std::set<std::pair<unsigned, std::string>> known;
  auto offer = [&](StringRef other) {
    known.emplace(other.contains_insensitive(name)
                      ? 1
                      : name.edit_distance_insensitive(other),
                  other);
  };
  for (const Holder &holder : all())
    offer(StringRef(holder.label).rsplit(':').first);
  if (known.empty())
    return llvm::createStringError(
        cat("no fifo or buffer is named '", name, "'; the design names none"));
  size_t near = name.size() / 3 + 1;
  bool hasNear = known.begin()->first <= near;
  std::vector<std::string> offered;
  for (const auto &[distance, other] : known)
    if ((!hasNear || distance <= near) && offered.size() < mostOffered)
      offered.push_back(cat("'", other, "'"));
  return llvm::createStringError(
      cat("no fifo or buffer is named '", name, "'; ",
          hasNear ? cat("did you mean ", llvm::join(offered, " or "), "?")
                  : cat(offered.size() < known.size() ? "the nearest are "
                                                      : "the design has ",
                        listed(offered))));
}

llvm::Expected<Holder> Catalog::find(StringRef name) const {
  if (unsigned number = 0; !name.getAsInteger(10, number))
    return findArgument(number);
  name.consume_front("@");
  if (auto found = buffers.find(name.str()); found != buffers.end())
    return Holder{Holder::TileBuffer, name.str(), typeOf(*found->second),
                  found->second->at,  0,          found->second};
  auto isKnown = [&](const Endpoint &end) { return bareName(end) == name; };
  auto [fifo, side] = llvm::any_of(endpoints, isKnown)
                          ? std::pair(name, StringRef())
                          : name.rsplit(':');
  const Endpoint *producer = nullptr;
  std::vector<std::string> labels;
  for (const Endpoint &end : endpoints) {
    if (bareName(end) != fifo)
      continue;
    if ((side.empty() && !end.produces) ||
        side.equals_insensitive(end.produces ? "producer" : "consumer") ||
        side == cat(end.tile.column, ",", end.tile.row))
      return holderOf(end);
    producer = &end;
    labels.push_back(end.label);
  }
  if (!producer)
    return explainUnknown(fifo);
  if (side.empty())
    return holderOf(*producer);
  return llvm::createStringError(cat("@", fifo, " has no end '", side,
                                     "' at which objects can be seen; it has ",
                                     listed(labels)));
}

std::vector<Holder> Catalog::all() const {
  std::vector<Holder> holders;
  std::set<std::string> labels;
  for (const Endpoint &end : endpoints) {
    const Holder usual = llvm::cantFail(find(cat("@", bareName(end))));
    bool mayDiffer = llvm::any_of(endpoints, [&](const Endpoint &other) {
      return other.transforms && other.fifo.name == end.fifo.name &&
             (end.produces || !other.produces);
    });
    if ((mayDiffer || end.label == usual.label) &&
        labels.insert(end.label).second)
      holders.push_back(holderOf(end));
  }
  for (const auto &[symbol, buffer] : buffers)
    if (buffer->name == cat("@", symbol))
      holders.push_back(llvm::cantFail(find(buffer->name)));
  return holders;
}

} // namespace tileproof::data

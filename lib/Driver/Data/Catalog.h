// All in a design that holds data, by the names and in the types that its
// author knows.

#ifndef TILEPROOF_DRIVER_DATA_CATALOG_H
#define TILEPROOF_DRIVER_DATA_CATALOG_H

#include "Driver/Data/Elements.h"
#include "Elaborate/Design.h"

namespace tileproof {
struct Kernels;
} // namespace tileproof

namespace tileproof::data {

/// What NumPy has no type for is given as bytes.
ArrayType arrayTypeOf(mlir::BaseMemRefType type);

/// An end of a fifo, or a channel that has a name, at which objects are seen.
struct Endpoint {
  /// "in:producer", "in:consumer", or "in:0,3" for one of several consumers.
  std::string label;
  PayloadInfo fifo;
  bool produces = false;
  Coord tile;
  /// That of an object. Where there are none, each element counts as one.
  ArrayType type = {};
  /// Its objects are those that a core releases at this end, which indexes
  /// `Configuration::fifoEnds`; or else those that pass the port.
  std::optional<uint32_t> releasedAt = {};
  Port port = {};
  /// Whether its DMA moves an object in another order than that of memory.
  bool transforms = false;
};

/// Whether a BD moves the objects, or the parts of them, that lie in memory
/// from its address on. If not, an endpoint's objects are cut from the stream.
bool movesObjects(const Configuration &configuration, const Port &port,
                  const BufferDescriptor &descriptor);

/// What a user's name stands for.
struct Holder {
  enum Kind : uint8_t { Argument, TileBuffer, Fifo };

  /// "argument 1", "@weights" or "@in:consumer".
  std::string title() const;

  Kind kind = Argument;
  /// An argument's number, a buffer's symbol, or an endpoint's label.
  std::string label;
  /// Of all of it, or of one object. An argument's shape may be empty.
  ArrayType type;
  OpId at;
  unsigned argument = 0;
  const Buffer *buffer = nullptr;
};

class Catalog {
public:
  /// A core's call of a kernel.
  struct Call {
    /// For each of the call's accesses.
    struct Operand {
      unsigned number = 0;
      /// How many of the operands before it are memrefs.
      unsigned pointer = 0;
      /// Empty if the kernel's code does not tell.
      std::optional<bool> isWritten = {};
    };

    std::string name;
    /// "FILE:LINE" of the kernel; may be empty.
    std::string line = {};
    std::vector<Operand> operands = {};
  };

  /// `kernels` may be null. The design's sequence may change afterwards.
  Catalog(const Design &design, const Kernels *kernels);

  /// An error offers the names that are near.
  llvm::Expected<Holder> find(llvm::StringRef name) const;
  /// The named buffers, and the ends of fifos that may differ.
  std::vector<Holder> all() const;
  /// Producers come first.
  std::vector<Endpoint> endpointsOf(const Configuration &configuration) const;

  ArrayType typeOf(const Buffer &buffer) const;
  /// A scalar has a type of no use.
  std::vector<ArrayType> argumentTypes() const;
  /// Null for any other op.
  const Call *callAt(OpId at) const;

private:
  void addCall(mlir::Operation *op, const Kernels *kernels);
  ArrayType typeOf(OpId at, uint64_t bytes) const;
  std::vector<Endpoint> endpointsOfPorts(const Configuration &whole) const;
  llvm::Expected<Holder> findArgument(unsigned number) const;
  llvm::Error explainUnknown(llvm::StringRef name) const;

  const Design &design;
  /// Of the objects or the buffer that an op declares.
  std::multimap<OpId, ArrayType> types;
  std::map<OpId, Call> calls;
  /// The fifos whose producer, if true, or whose linked consumer shares its
  /// channel with other fifos.
  std::set<std::pair<std::string, bool>> timeShared;
  /// Of all configurations.
  std::vector<Endpoint> endpoints;
  std::map<std::string, const Buffer *> buffers;
};

} // namespace tileproof::data

#endif

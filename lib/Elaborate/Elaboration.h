// What the steps of elaboration share: the design so far, and which of each
// tile's locks, channels and BDs are taken.

#ifndef TILEPROOF_ELABORATE_ELABORATION_H
#define TILEPROOF_ELABORATE_ELABORATION_H

#include "Dialect/IR/Queries.h"
#include "Dialect/Reader/Reader.h"
#include "Elaborate/Design.h"
#include "Elaborate/Fifos/Sharing.h"
#include "Elaborate/Trace/Tracing.h"
#include "Support/Wording.h"

#include "mlir/IR/SymbolTable.h"

#include <set>

namespace tileproof {

/// A channel that the sequence knows by name.
struct NamedChannel {
  Port port;
  std::optional<PacketHeader> packet = {};
};

/// What `aiex.dma_channel_reset_for` puts back as it was.
struct Rearming {
  std::vector<Port> channels;
  std::vector<LockId> locks;
};

/// Where a buffer has to go.
struct Pin {
  std::optional<uint32_t> address = {};
  std::optional<uint32_t> bank = {};
  bool aligned = true;
};

class Elaboration {
public:
  Elaboration(aie::DeviceOp op, const ElaborationOptions &options,
              FindingList &report);

  Finding &error(Rule rule, OpId at, std::string message);
  void addErrors(std::vector<Finding> findings);
  /// Whether the compiler may have a feature that `op` needs. `why` is what one
  /// that lacks it refuses, and is reported once for an op.
  bool require(Feature feature, mlir::Operation *op, Rule rule,
               std::string why);
  /// Notes that the model has no place for `what`, once. `advice` says what
  /// the author can change.
  void markUnsupported(mlir::Operation *op, const std::string &what,
                       const std::string &advice = {});
  /// The same, for the op as a whole.
  void markUnsupported(mlir::Operation *op);
  bool failed() const { return errors > 0; }

  Coord tileOf(mlir::Value tile) const { return tiles.lookup(tile); }
  /// "core tile (0, 2)".
  std::string describe(Coord tile) const;

  uint32_t addBuffer(Buffer buffer, Pin pin = {});
  /// Each takes the given number, or else the lowest free one. When none is
  /// left, each reports that once for the tile.
  std::optional<LockId> takeLock(Coord tile, std::optional<uint32_t> number,
                                 LockInfo info);
  std::optional<uint32_t>
  takeDescriptor(const Port &channel, std::optional<uint32_t> number, OpId at);
  void freeDescriptor(Coord tile, uint32_t number);
  /// The same, but a shortage is left to `reportChannelShortages`.
  std::optional<Port> takeChannel(Coord tile, Direction direction,
                                  std::optional<uint32_t> number, OpId at,
                                  const std::string &user);
  /// Counts a user that the compiler does not see when it chooses channels.
  void addChannelUser(const Port &channel, OpId at, const std::string &user);
  /// Once all channels are taken: each tile that has too few, with its users.
  void reportChannelShortages();
  /// Each tells whether there is such a one, and reports it if not.
  bool channelExists(const Port &channel, OpId at);
  bool descriptorExists(const Port &channel, int64_t number, OpId at);
  /// The BD of a tile that has a `bd_tag`, or an error at `at`.
  std::optional<uint32_t> findTagged(Coord tile, uint32_t tag, OpId at);
  /// Says what a channel's amounts are best told in, unless that is known.
  void noteElements(const Port &channel, uint64_t elementBytes);

  /// The address and the lock number under which a channel sees them, or an
  /// error at `at`.
  std::optional<uint64_t> addressFor(const Port &channel, uint32_t buffer,
                                     OpId at);
  /// Nothing unless this is an `aie.external_buffer`.
  std::optional<uint64_t> addressOfExternal(mlir::Value memref) const;
  std::optional<uint32_t> lockNumberFor(const Port &channel, LockId lock,
                                        OpId at);

  Design design;
  Configuration &configuration = design.configuration;
  const TargetModel &device;
  const Compilers &compilers;
  const ElaborationOptions &options;
  mlir::SymbolTableCollection symbols;
  const FifoSharing sharing;

  llvm::DenseMap<mlir::Value, Coord> tiles;
  /// Whether the model chose where some tile is.
  bool placedTiles = false;
  /// Indexed as the buffers are.
  std::vector<Pin> pins;
  llvm::StringMap<uint32_t> buffersByName;
  std::map<Coord, uint64_t> bytesUsed;
  /// The objects on mem tiles that may yet go to a neighbour.
  std::vector<uint32_t> spillable;
  /// The number of each BD that has a `bd_tag`, by its tile and that tag.
  std::map<std::pair<Coord, uint32_t>, uint32_t> taggedDescriptors;
  /// What the results of `aie.external_buffer` stand for.
  llvm::DenseMap<mlir::Value, uint32_t> externals;
  llvm::StringMap<NamedChannel> namedChannels;
  llvm::StringMap<Rearming> rearmings;
  /// By sequence.
  std::map<mlir::Operation *, Tracing> tracings;
  /// In the order in which the translated sequences start them.
  std::vector<const trace::LoweredTrace *> startedTraces;
  /// The circuit that ends at each port: where it starts, and its op.
  std::map<Junction, std::pair<Junction, OpId>> drivers;
  /// A bit for each id.
  uint32_t packetIdsTaken = 0;
  /// The fifo end of each acquire and release.
  llvm::DenseMap<mlir::Operation *, uint32_t> fifoEndOf;
  /// A bit for each BD.
  std::map<Coord, uint64_t> descriptorsTaken;

  FindingList &report;

private:
  /// Those of one direction of one tile.
  struct ChannelUsers {
    std::set<uint32_t> named;
    std::vector<Note> notes;
  };

  std::optional<uint32_t> windowFor(const Port &channel, Coord owner,
                                    const std::string &what, OpId at);
  void shortage(Coord tile, const std::string &what, uint32_t limit, OpId at,
                const std::string &user);

  unsigned errors = 0;
  std::set<std::pair<Feature, mlir::Operation *>> required;
  std::set<std::pair<Coord, std::string>> shortages;
  std::map<std::pair<Coord, Direction>, ChannelUsers> channelUsers;
};

/// The bytes of a buffer's or an object's initial value, as memory holds them.
std::vector<std::byte> bytesOf(mlir::ElementsAttr value);

/// Whether this is one of the `aie.trace` ops, which only observe.
inline bool isTraceOp(mlir::Operation *op) {
  return op->getName().getStringRef().starts_with("aie.trace");
}

/// A symbol as messages give it.
inline std::string symbolName(llvm::StringRef name) { return "@" + name.str(); }

} // namespace tileproof

#endif

// Pools, their endpoints and the routes between them: the level between
// objectFIFOs and locks.

#ifndef TILEPROOF_ELABORATE_FIFOS_ENDPOINTS_H
#define TILEPROOF_ELABORATE_FIFOS_ENDPOINTS_H

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/RouteOps.h"
#include "Elaborate/Dma/Rings.h"

#include "llvm/ADT/MapVector.h"

namespace tileproof {

class Endpoints {
public:
  explicit Endpoints(Elaboration &work) : work(work) {}

  /// Makes the pools with their locks, takes channels and adds the flows.
  void allocate();
  /// Once buffers have addresses, plans the rings.
  void program(std::vector<Ring> &rings);

private:
  struct Segments {
    PayloadInfo payload;
    llvm::MapVector<llvm::StringRef, PoolSlice> byName = {};
  };

  void allocatePool(aie::PoolOp op);
  bool findLocks(mlir::Operation *user, mlir::Attribute name,
                 std::vector<LockId> &locks);
  /// The segments that an endpoint names, or else all of its pool's.
  template <typename Op>
  std::vector<PoolSlice> slicesOf(Op endpoint);
  /// Whether nothing fills a pool, and a DMA sends it more than once.
  bool isOnlyResent(aie::PoolOp pool);
  void exposeToCores();
  /// Gives the cores the tasks that `core_push` names.
  void addCorePushes();
  void takePorts();
  void route(aie::RouteOp op);

  Elaboration &work;
  llvm::StringMap<Segments> pools;
  /// The fifo end of each core endpoint.
  llvm::StringMap<uint32_t> exposed;
  llvm::StringMap<Junction> junctions;
  /// By the names of a route's source and destination.
  std::map<std::pair<llvm::StringRef, llvm::StringRef>, PacketHeader> headers;
};

} // namespace tileproof

#endif

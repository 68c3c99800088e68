// One compiled core on its fiber, and all that its code and its kernels call.

#ifndef TILEPROOF_EXEC_NATIVE_NATIVEPROGRAM_H
#define TILEPROOF_EXEC_NATIVE_NATIVEPROGRAM_H

#include "Analysis/Timing/CallMeter.h"
#include "Exec/Abstract/AccessTable.h"
#include "Exec/Kernel/LineCounters.h"
#include "Exec/Native/CoreConsole.h"
#include "Exec/Native/Fiber.h"
#include "Exec/Native/KernelMonitor.h"
#include "Exec/Native/KernelSites.h"
#include "Exec/Native/Linker.h"
#include "Exec/Native/PostponedCalls.h"
#include "Sim/CoreProgram.h"

#include "tileproof/core.h"

#include <set>

namespace tileproof {

class NativeProgram;

/// Its code is linked against its address, as `tileproofCore`.
struct NativeCore : TileproofCore {
  NativeCore() : TileproofCore() {}

  /// The registers are for the thread that computes, and have their own line.
  alignas(64) LinkedCore code;
  /// As Runtime.h numbers them.
  std::vector<uint32_t> buffers;
  std::vector<KernelCall> calls;
  std::vector<OpId> approximateOps;
  /// The pairs of look-up tables whose placement has been checked.
  std::set<std::pair<const void *, const void *>> placedTables;
  AccessTable accesses;
  /// How many more accesses of single elements it reports one by one.
  uint64_t exactAccessesLeft = 0;
  /// Whether its kernels may use a lock or a port, and lanes that are
  /// undefined.
  bool kernelsSynchronise = false;
  bool hasUndefinedLanes = false;
  /// Whether they use a buffer by its symbol.
  bool namesBuffers = false;
  /// Whether its objects need not be filled until a kernel is entered.
  bool monitorMakesCopies = false;
  /// Whether its own code sees nothing of its kernels but their results and
  /// these buffers, which it uses too.
  bool mayPostpone = false;
  std::vector<uint32_t> buffersOfOwnCode;
  /// Stands for a kernel's write at any place of a buffer.
  CoreAccess anyWrite;
  /// Null unless its kernels are timed.
  CallMeter *meter = nullptr;
  /// Its `tileproofUndefined`: a large number in lanes of any type.
  unsigned char undefined = 0x5a;
  /// Null unless it is running.
  NativeProgram *program = nullptr;
  CoreConsole console;
  /// The tables of its kernels that count their lines, and their lengths.
  std::map<const CountedLine *, uint64_t> countedLines;

  /// The call that it is in, plus one; else zero.
  uint32_t currentCall = 0;
  /// The kernel's loop that it was last seen in, if it is still there.
  const char *spinningAt = nullptr;

  /// For each of the two events, which of `calls` have raised it.
  std::array<std::set<uint32_t>, 2> raisers;
  /// What a checked run found that does not stop it, by the kernel's line.
  std::map<std::string, Finding, std::less<>> warnings;
};

/// Where the cores find the buffers.
struct CoreMemory {
  CoreMemory(const Configuration &configuration, DataMemory &data);

  BufferViews views;
  /// By where they start in those.
  llvm::DenseMap<const void *, uint32_t> buffers;
  /// By buffer. Null for those that are always written at once.
  std::vector<PendingCopies *> pending;
  KernelProofs proofs;
  /// Null unless kernels are checked, and an analysis follows what they write.
  Definedness *definedness = nullptr;
};

class NativeProgram final : public CoreProgram, public CorePool::Job {
public:
  NativeProgram(const Configuration &configuration, const CoreOutline &outline,
                NativeCore &core, CoreMemory &memory, CorePool &pool);

  ~NativeProgram() override;

  /// What compiled cores and kernels call.
  static Linker::Symbols symbols();

  Request resume(std::span<const Holding> holdings) override;
  /// The same in three steps. The second is `beginJob` or `resumePostponing`,
  /// and the pool must have finished the job before the third.
  void beginResume(std::span<const Holding> holdings);
  void beginJob();
  /// Whether the calls that it made last could all have been postponed.
  bool mayPostpone() const { return core.mayPostpone && callsCanWait; }
  /// Goes on at once, and postpones its calls. Tells whether its next request
  /// must wait for some work of the pool's.
  bool resumePostponing();
  Request endResume();
  void compute(SpareFiber &spare) override;
  PostponedCalls &postponedCalls() { return postponed; }
  /// While it does not compute: leaves the copies into its objects to the
  /// array.
  void giveUpCopies();

  /// Whether that is sure of all the buffers that its code can give a kernel.
  bool hasOnlyDefinedData() const;

  /// Whether it computes while the array goes on, and so must not ask the
  /// analyses anything. It must have only defined data. `endResume` clears it.
  bool overlapsArray = false;

private:
  struct Calls;
  friend class KernelMonitor;

  Definedness *definedness() const {
    return core.kernelsSynchronise ? nullptr : memory.definedness;
  }
  /// It may say true in vain.
  bool mayBeUndefined(uint32_t buffer) const;
  /// For the body: hands over its accesses, and goes on when nothing else runs.
  void takeTurn(uint32_t steps = 0) {
    await({.site = Request::again, .steps = steps});
  }
  /// For the body, at each call: whether to postpone it. If not, all the
  /// earlier ones have been made.
  bool postponesCall(bool canWait);
  /// Whether others could tell from this request that calls are postponed.
  bool showsPostponedCalls(const Request &request) const;
  void resumeFiber();
  void noteWrite(uint32_t buffer);
  /// Says a finding of a kernel's once, as no more than a warning.
  void warn(Finding finding);

  void noteAccess(uint32_t number, const void *buffer, int64_t offset);
  /// Adds a request to those that the array has yet to see.
  void post(const Request &request);
  void await(const Request &request) {
    post(request);
    fiber.suspend();
  }
  /// For the body, which it ends without unwinding. So `why` is a function,
  /// whose temporaries are freed.
  [[noreturn]] void stop(llvm::function_ref<Finding()> why);
  /// The site of the running kernel that passes the test.
  uint32_t kernelSite(llvm::function_ref<bool(const Site &)> test);
  void useLock(LockAction action, int32_t lock, int32_t value);
  void moveWords(Port::Kind kind, Direction direction, uint32_t number);
  void breakPromise(const char *line, uint64_t trips, uint64_t promised,
                    bool bindsOnlyChess);
  OpId place() const;
  /// For `TileproofCore::place`.
  int placeOfCall() const { return static_cast<int>(call) + 1; }
  /// "@kernel", or "its own code".
  std::string activity() const;

  /// These go to and fro between threads, with the accesses and the job.
  /// Its code runs ahead of the array while that can change nothing.
  llvm::SmallVector<Request, 5> requests;
  /// What it must find in the objects that it holds.
  PendingCopies due;
  bool callsCanWait = false;
  bool isPostponing = false;
  /// Whether the postponed calls must be made before the next request is seen.
  bool mustCatchUp = false;

  alignas(64) const Configuration &configuration;
  const CoreOutline &outline;
  NativeCore &core;
  CoreMemory &memory;
  CorePool &pool;
  /// Those that its code names, and the objects of its fifos.
  llvm::SmallVector<uint32_t, 12> ownBuffers;
  std::vector<std::byte> scratch;
  Backing backing;

  /// For the array's thread.
  alignas(64) size_t requestsSeen = 0;
  llvm::SmallVector<uint32_t, 4> consumedEnds;

  /// Its own view of its fifos, which is as far ahead.
  struct Objects {
    uint32_t after(uint32_t count) const {
      uint32_t place = first + count;
      return place < addresses.size() || place == 0 ? place
                                                    : place % addresses.size();
    }

    std::vector<void *> addresses;
    uint32_t first = 0;
  };
  alignas(64) std::map<uint32_t, Objects> objectsOfEnd;
  /// By site.
  std::vector<Objects *> objects;
  uint32_t repeats = 0;
  uint32_t call = 0;
  /// By access: the buffer of which it has been reported, with no extent, since
  /// the last request.
  std::vector<const void *> reportedVaguely;
  /// The buffers that `core.anyWrite` has been reported of since then.
  llvm::SmallVector<uint32_t> writtenVaguely;
  KernelMonitor monitor;
  Fiber fiber;
  alignas(64) PostponedCalls postponed;
};

} // namespace tileproof

#endif

// What XRT's library asks of the simulator. The first is small and has no LLVM.
// It loads the second, which is in libtileproof, when a program first needs it.

#ifndef TILEPROOF_HOST_XRTLIBRARY_NPU_H
#define TILEPROOF_HOST_XRTLIBRARY_NPU_H

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tileproof::npu {

/// What `tileproof xrt` tells the program's process: the path of the library
/// that has `tileproofOpenNpu`.
constexpr const char *libraryVariable = "TILEPROOF_XRT_LIBRARY";

constexpr size_t pageBytes = 4096;

/// The pages of a buffer and of the windows on it. Ranges must lie within it.
class Memory {
public:
  virtual ~Memory() = default;

  /// From now on the host may use it at any time.
  virtual std::byte *map() = 0;
  virtual uint64_t address() const = 0;
  virtual void sync(size_t offset, size_t bytes) = 0;
  virtual void read(size_t offset, std::span<std::byte> to) = 0;
  virtual void write(size_t offset, std::span<const std::byte> from) = 0;
};

struct Window {
  /// Null for no buffer.
  std::shared_ptr<Memory> memory;
  size_t offset = 0;
  size_t bytes = 0;
};

/// A buffer, a number, or neither.
struct Argument {
  Window buffer = {};
  std::optional<int64_t> number = {};
};

struct Kernel {
  std::string name;
  /// Of the design. The sequence is empty for the usual one.
  std::string device = {};
  std::string sequence = {};
  /// The places that it has for the sequence's arguments.
  size_t places = 0;
  /// 0 if it has no scratchpad.
  size_t scratchpadBytes = 0;
};

struct Xclbin {
  std::array<unsigned char, 16> uuid = {};
  std::vector<Kernel> kernels;
  /// Whether the first kernel answers to any name, as its own is not known.
  bool isNameOpen = false;
};

/// With an xclbin, the opcode, the instructions and their length come first.
constexpr size_t leadingArguments = 3;

/// A run's place among those of its context, which end in their order.
struct Turn {
  bool isAwaited() const { return !awaited || *awaited >= number; }
  /// The program has learnt that the run has ended.
  void await() const {
    for (uint64_t seen = 0; !isAwaited(); seen = *awaited)
      if (seen < number)
        awaited->compare_exchange_weak(seen, number);
  }

  uint64_t number = 0;
  /// The last run that the program knows to have ended; null for no run.
  std::shared_ptr<std::atomic<uint64_t>> awaited = nullptr;
};

struct Command {
  enum class Flow : uint8_t { Xclbin, Module, FullElf };

  Flow flow;
  const Kernel &kernel;
  /// As the program numbers them.
  std::span<const Argument> arguments;
  const Window &scratchpad;
  const Turn &turn;
};

enum class Outcome : uint8_t { Completed, TimedOut, Refused };

class Context {
public:
  virtual ~Context() = default;

  /// Runs it to its end, and prints what is found.
  virtual Outcome run(const Command &command) = 0;
};

/// Any thread may call it, and what it makes. A misuse throws.
class Npu {
public:
  virtual ~Npu() = default;

  virtual std::string name() const = 0;
  /// `own` is the program's memory, or null for new memory.
  virtual std::shared_ptr<Memory> allocate(size_t bytes, void *own) = 0;
  /// The design stands for contents that are empty.
  virtual Xclbin readXclbin(std::string_view contents) = 0;
  virtual void checkElf(std::string_view contents) = 0;
  /// A kernel of a full ELF.
  virtual Kernel findSequence(const std::string &name) = 0;
  virtual std::unique_ptr<Context> openContext() = 0;
  /// "FILE:LINE" of this thread's calls from now on, for an interpreter.
  virtual void setCaller(std::string_view place) = 0;
};

} // namespace tileproof::npu

/// It lives as long as the process.
extern "C" [[gnu::visibility("default")]] tileproof::npu::Npu *
tileproofOpenNpu();

#endif

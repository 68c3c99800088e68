#include "Process.h"

#include "Command.h"
#include "Support/CrashGuard.h"
#include "Support/Files/Installation.h"
#include "Support/Files/RemoveOnExit.h"
#include "Support/MemoryCap.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Parallel.h"

#include <cstdio>
#include <cstdlib>
#include <new>
#include <thread>

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tileproof {
namespace {

/// Eight times a thread's usual stack.
constexpr uint64_t bytesPerThread = uint64_t{64} << 20;

/// Allocates nothing.
[[noreturn]] void giveUp(const char *why, const char *detail = "") {
  RemoveOnExit::removeAll();
  std::fprintf(stderr, "tileproof: error: %s%s\n", why, detail);
  _exit(static_cast<int>(ExitStatus::Usage));
}

[[noreturn]] void outOfMemory() {
  giveUp("out of memory", memoryCap() ? " under the cap of 'ulimit -v'" : "");
}

/// Has the system clear pages on another thread, before they are needed. It
/// changes nothing that is in them.
void clearAhead(char *pages, size_t bytes) {
  // Meanwhile nothing else can be mapped.
  constexpr size_t stepBytes = size_t{2} << 20;
  constexpr size_t leastBytes = 4 * stepBytes;
  if (bytes < leastBytes ||
      llvm::parallel::strategy.compute_thread_count() == 1)
    return;
  std::thread([=] {
    for (size_t done = 0; done + stepBytes <= bytes; done += stepBytes)
      madvise(pages + done, stepBytes, MADV_POPULATE_WRITE);
  }).detach();
}

} // namespace

void prepareProcess() {
  std::set_new_handler(outOfMemory);
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { outOfMemory(); });
  llvm::install_fatal_error_handler([](void *, const char *why, bool) {
    // A CrashGuard's owner can say which op it was.
    CrashGuard::interrupt();
    giveUp(why);
  });
  static std::terminate_handler usual = std::set_terminate([] {
    try {
      if (std::current_exception())
        throw;
    } catch (const std::system_error &error) {
      giveUp("cannot start a thread: ", error.what());
    } catch (const std::bad_alloc &) {
      outOfMemory();
    } catch (...) {
      usual();
    }
    usual();
  });
  // Whoever started the program may have had it ignored.
  std::signal(SIGPIPE, SIG_DFL);
  RemoveOnExit::catchEndingSignals();
  takeProgramForCommand();
  // Unlike ignoring it, a handler is not passed on to other programs.
  std::signal(SIGXFSZ, [](int) {});
  // Each further arena of malloc's would take 64 MiB of the cap.
  if (memoryCap())
    mallopt(M_ARENA_MAX, 1);
  useThreads(0);
}

void useThreads(unsigned wanted) {
  llvm::parallel::strategy = llvm::hardware_concurrency(wanted);
  if (std::optional<uint64_t> cap = memoryCap())
    llvm::parallel::strategy.ThreadsRequested =
        std::clamp<uint64_t>(*cap / bytesPerThread, 1,
                             llvm::parallel::strategy.compute_thread_count());
}

void useHugePages(size_t textBytes, size_t dataBytes) {
  constexpr int leastBytes = 64 << 20;
  constexpr int mostBytes = 512 << 20;
  // About what a design takes in memory, for each byte of its text.
  constexpr size_t growth = 20;
  // What it takes at the least.
  constexpr size_t leastGrowth = 9;
  // A small design is done before it would fill one huge page.
  constexpr int usualBytes = 2 << 20;
  // These are the most that malloc allows, and what it starts with.
  constexpr int largestOnHeap = 32 << 20;
  constexpr int usualMappings = 65536;
  if (memoryCap())
    return;
  size_t blockBytes = llvm::alignTo(
      std::min<size_t>(std::max<size_t>(growth * textBytes, leastBytes) +
                           dataBytes,
                       mostBytes),
      usualBytes);
  // So the block comes from the heap, and stays there when it is freed.
  mallopt(M_MMAP_THRESHOLD, largestOnHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * mostBytes);
  mallopt(M_MMAP_MAX, 0);
  if (void *block = std::aligned_alloc(getpagesize(), blockBytes)) {
    char *huge = static_cast<char *>(block) + usualBytes;
    madvise(huge, blockBytes - usualBytes, MADV_HUGEPAGE);
    clearAhead(huge, std::min(leastGrowth * textBytes +
                                  std::min<size_t>(dataBytes, leastBytes),
                              blockBytes - usualBytes));
    std::free(block);
  }
  mallopt(M_MMAP_MAX, usualMappings);
}

PrintsToStandardError::PrintsToStandardError()
    : output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {
  llvm::outs().flush();
  dup2(STDERR_FILENO, STDOUT_FILENO);
  // A print shows even if its kernel never returns.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

PrintsToStandardError::~PrintsToStandardError() {
  std::fflush(stdout);
  llvm::outs().flush();
  if (dup2(output, STDOUT_FILENO) < 0)
    close(STDOUT_FILENO);
  close(output);
}

int finishProcess(int status) {
  llvm::outs().flush();
  std::error_code error = llvm::outs().error();
  llvm::outs().clear_error();
  if (!error)
    return status;
  return static_cast<int>(
      complain("cannot write standard output: " + error.message()));
}

} // namespace tileproof

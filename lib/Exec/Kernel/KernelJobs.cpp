#include "Exec/Kernel/KernelJobs.h"

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <future>

namespace tileproof {

/// Begins the items in their order, until `work` gives false. LLVM's pool is
/// not used, as it would not survive a `fork` of the caller's.
static void shareOut(size_t items, llvm::function_ref<bool(size_t)> work) {
  std::atomic<size_t> next = 0;
  auto drain = [&] {
    for (size_t item = next++; item < items; item = next++)
      if (!work(item))
        next = items;
  };
  size_t threads =
      std::min<size_t>(items, llvm::parallel::strategy.compute_thread_count());
  std::vector<std::future<void>> others;
  for (size_t i = 1; i < threads; ++i)
    others.push_back(std::async(std::launch::async, drain));
  drain();
  for (std::future<void> &other : others)
    other.get();
}

llvm::Error compileKernels(llvm::MutableArrayRef<KernelJob> jobs) {
  std::vector<std::string> failures(jobs.size());
  shareOut(jobs.size(), [&](size_t index) {
    KernelJob &job = jobs[index];
    llvm::Expected<Kernel> kernel = compileKernel(job.source, job.options);
    if (kernel)
      job.kernel = std::make_unique<Kernel>(std::move(*kernel));
    else
      failures[index] = toString(kernel.takeError());
    return job.kernel != nullptr;
  });
  for (const std::string &failure : failures)
    if (!failure.empty())
      return llvm::createStringError(failure);
  return llvm::Error::success();
}

} // namespace tileproof

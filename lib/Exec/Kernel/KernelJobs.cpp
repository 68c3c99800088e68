#include "Exec/Kernel/KernelJobs.h"

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <future>

namespace tileproof {

/// Begins the items in their order, until `work` gives false. LLVM's pool is
/// not used, as it would not survive a `fork` of the caller's.
static void shareOut(size_t items, llvm::function_ref<bool(size_t)> work,
                     llvm::function_ref<void()> meanwhile = {}) {
  std::atomic<size_t> next = 0;
  auto drain = [&] {
    for (size_t item = next++; item < items; item = next++)
      if (!work(item))
        next = items;
  };
  size_t threads =
      std::min<size_t>(items + (meanwhile ? 1 : 0),
                       llvm::parallel::strategy.compute_thread_count());
  std::vector<std::future<void>> others;
  for (size_t i = 1; i < threads; ++i)
    others.push_back(std::async(std::launch::async, drain));
  if (meanwhile)
    meanwhile();
  drain();
  for (std::future<void> &other : others)
    other.get();
}

void findKernels(llvm::MutableArrayRef<KernelJob> jobs,
                 llvm::function_ref<void()> meanwhile) {
  auto find = [&](size_t index) {
    KernelJob &job = jobs[index];
    KernelOptions options = job.options;
    options.isCachedOnly = true;
    // What else is wrong shows again when it is compiled.
    if (std::optional<Kernel> kernel =
            llvm::expectedToOptional(compileKernel(job.source, options)))
      job.kernel = std::make_unique<Kernel>(std::move(*kernel));
    return true;
  };
  shareOut(jobs.size(), find, meanwhile);
}

llvm::Error compileKernels(llvm::MutableArrayRef<KernelJob> jobs) {
  std::vector<KernelJob *> missing;
  for (KernelJob &job : jobs)
    if (!job.kernel)
      missing.push_back(&job);
  std::vector<std::string> failures(missing.size());
  shareOut(missing.size(), [&](size_t index) {
    KernelJob &job = *missing[index];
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

#include "Lsp/Runner.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/wait.h>

using llvm::StringRef;

namespace tileproof::lsp {
namespace {

struct TemporaryFile {
  explicit TemporaryFile(StringRef suffix) {
    error = llvm::sys::fs::createTemporaryFile("tileproof", suffix, path);
    remover.setFile(path, !error);
  }

  std::string contents() const {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    return buffer ? (*buffer)->getBuffer().str() : "";
  }

  llvm::SmallString<64> path;
  std::error_code error;
  llvm::FileRemover remover;
};

} // namespace

Runner::Runner(std::string program)
    : program(std::move(program)), thread([this] { work(); }) {}

Runner::~Runner() {
  {
    std::scoped_lock lock(mutex);
    ending = true;
    interrupt();
  }
  changed.notify_one();
  thread.join();
}

void Runner::interrupt() {
  interrupted = true;
  if (child != 0)
    kill(child, SIGKILL);
}

void Runner::cancel(const std::string &key) {
  std::scoped_lock lock(mutex);
  for (auto &[job, cancelled] : waiting)
    cancelled |= job.key == key;
  if (runningKey == key)
    interrupt();
}

void Runner::submit(Job job) {
  cancel(job.key);
  {
    std::scoped_lock lock(mutex);
    waiting.emplace_back(std::move(job), false);
  }
  changed.notify_one();
}

void Runner::work() {
  std::unique_lock lock(mutex);
  for (;;) {
    changed.wait(lock, [&] { return ending || !waiting.empty(); });
    if (waiting.empty())
      return;
    auto [job, cancelled] = std::move(waiting.front());
    waiting.pop_front();
    cancelled |= ending;
    runningKey = job.key;
    interrupted = false;
    lock.unlock();
    job.done(cancelled ? Outcome{true} : execute(job));
    lock.lock();
    runningKey.reset();
  }
}

Outcome Runner::execute(const Job &job) {
  TemporaryFile input(job.document->isVisa() ? "visaasm" : "mlir");
  TemporaryFile output("out");
  TemporaryFile complaints("err");
  if (llvm::Error error = llvm::writeToOutput(input.path, [&](auto &stream) {
        stream << job.document->source().text();
        return llvm::errorCodeToError(input.error);
      }))
    return {false, "",
            "cannot write a temporary file: " +
                llvm::toString(std::move(error))};

  std::vector<StringRef> words = {program};
  words.insert(words.end(), job.arguments.begin(), job.arguments.end());
  words.emplace_back(input.path);
  std::string problem;
  std::unique_lock lock(mutex);
  if (interrupted)
    return {true};
  llvm::sys::ProcessInfo process = llvm::sys::ExecuteNoWait(
      program, words, std::nullopt, {"", output.path, complaints.path},
      /*MemoryLimit=*/0, &problem);
  if (process.Pid == llvm::sys::ProcessInfo::InvalidPid)
    return {false, "", problem};
  child = process.Pid;
  lock.unlock();
  // The child keeps its number until it is reaped, so a late kill hits nothing.
  siginfo_t unused;
  while (waitid(P_PID, process.Pid, &unused, WEXITED | WNOWAIT) != 0 &&
         errno == EINTR) {
  }
  lock.lock();
  child = 0;
  llvm::sys::Wait(process, std::nullopt, &problem);
  if (interrupted)
    return {true};
  lock.unlock();
  std::string said = complaints.contents() + problem;
  if (size_t at = said.find(input.path.str()); at != std::string::npos)
    said.replace(at, input.path.size(), "this file");
  return {false, output.contents(), said};
}

} // namespace tileproof::lsp

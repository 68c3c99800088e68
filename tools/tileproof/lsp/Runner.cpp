#include "lsp/Runner.h"

#include "Support/Files/ChildProcess.h"
#include "Support/Files/TemporaryFolder.h"

#include <csignal>
#include <sys/wait.h>

namespace tileproof::lsp {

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
  llvm::Expected<TemporaryFolder> folder = TemporaryFolder::create();
  if (!folder)
    return {false, "", llvm::toString(folder.takeError())};
  llvm::Expected<std::string> input =
      folder->write(job.document->isVisa() ? "input.visaasm" : "input.mlir",
                    job.document->source().text());
  if (!input)
    return {false, "", llvm::toString(input.takeError())};
  std::string output = folder->pathOf("output");
  std::string complaints = folder->pathOf("complaints");

  std::vector<std::string> words = {program};
  words.insert(words.end(), job.arguments.begin(), job.arguments.end());
  words.push_back(*input);
  std::unique_lock lock(mutex);
  if (interrupted)
    return {true};
  llvm::Expected<pid_t> process =
      startChild({program, words, {}, {"/dev/null", output, complaints}});
  if (!process)
    return {false, "", llvm::toString(process.takeError())};
  child = *process;
  lock.unlock();
  // The child keeps its number until it is reaped, so a late kill hits nothing.
  siginfo_t unused;
  while (waitid(P_PID, *process, &unused, WEXITED | WNOWAIT) != 0 &&
         errno == EINTR) {
  }
  lock.lock();
  child = 0;
  llvm::Expected<ChildEnding> end = waitForChild(*process);
  std::string problem = end ? end->signal : llvm::toString(end.takeError());
  if (interrupted)
    return {true};
  lock.unlock();
  std::string said = folder->read("complaints") + problem;
  if (size_t at = said.find(*input); at != std::string::npos)
    said.replace(at, input->size(), "this file");
  return {false, folder->read("output"), said};
}

} // namespace tileproof::lsp

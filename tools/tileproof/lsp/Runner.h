// Runs tileproof itself on a document, in another process. So a slow run can be
// given up at once, and no text can end the server.

#ifndef TILEPROOF_TOOL_LSP_RUNNER_H
#define TILEPROOF_TOOL_LSP_RUNNER_H

#include "lsp/Document.h"

#include "llvm/ADT/FunctionExtras.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace tileproof::lsp {

struct Outcome {
  /// Whether a newer job with the same key took its place.
  bool cancelled = false;
  std::string output = {};
  std::string complaints = {};
};

struct Job {
  std::string key;
  /// A file that holds the document goes last.
  std::vector<std::string> arguments;
  std::shared_ptr<const Document> document;
  /// It is called once, on the runner's thread.
  llvm::unique_function<void(const Outcome &)> done;
};

/// Runs one job at a time, in their order.
class Runner {
public:
  explicit Runner(std::string program);
  ~Runner();

  void submit(Job job);
  void cancel(const std::string &key);

private:
  void work();
  Outcome execute(const Job &job);
  /// Cancels the running job. The mutex must be held.
  void interrupt();

  std::string program;
  std::mutex mutex;
  std::condition_variable changed;
  /// Each with whether it is cancelled.
  std::deque<std::pair<Job, bool>> waiting;
  std::optional<std::string> runningKey;
  /// 0 if there is none.
  int child = 0;
  bool interrupted = false;
  bool ending = false;
  std::thread thread;
};

} // namespace tileproof::lsp

#endif

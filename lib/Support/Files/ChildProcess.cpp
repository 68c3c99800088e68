// LLVM's ExecuteNoWait will not do: what it starts goes on when this program
// alone is killed, as by an editor or a test harness.

#include "Support/Files/ChildProcess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <cstring>
#include <tuple>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tileproof {
namespace {

constexpr int signalStatus = 128;

llvm::Error errorFrom(int number) {
  return llvm::errorCodeToError({number, std::generic_category()});
}

std::vector<char *> listOf(std::vector<std::string> &words) {
  std::vector<char *> list;
  list.reserve(words.size() + 1);
  for (std::string &word : words)
    list.push_back(word.data());
  list.push_back(nullptr);
  return list;
}

void inheritVariables(std::vector<std::string> &variables) {
  std::vector<std::string> own = variables;
  for (char **variable = environ; *variable; ++variable)
    if (llvm::none_of(own, [&](llvm::StringRef each) {
          return each.split('=').first ==
                 llvm::StringRef(*variable).split('=').first;
        }))
      variables.emplace_back(*variable);
}

bool redirect(int stream, const std::string &path) {
  int file =
      open(path.c_str(),
           stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_APPEND,
           S_IRUSR | S_IWUSR);
  return file == stream ||
         (file >= 0 && dup2(file, stream) >= 0 && close(file) == 0);
}

/// Returns only if it fails. It allocates nothing, as another thread may have
/// held the allocator's lock at the fork.
void become(const ChildCommand &command, char **words, char **variables,
            pid_t parent) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
    return;
  int stream = 0;
  for (const std::optional<std::string> &path : command.streams) {
    if (path && !redirect(stream, *path))
      return;
    ++stream;
  }
  execve(command.executable.c_str(), words, variables);
}

} // namespace

llvm::Expected<pid_t> startChild(ChildCommand command) {
  inheritVariables(command.variables);
  std::vector<char *> words = listOf(command.words);
  std::vector<char *> variables = listOf(command.variables);
  // It carries the cause of a failure, and closes on success.
  std::array<int, 2> ends = {};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return errorFrom(errno);
  pid_t parent = getpid();
  pid_t child = fork();
  if (child == 0) {
    become(command, words.data(), variables.data(), parent);
    int cause = errno;
    std::ignore = write(ends[1], &cause, sizeof cause);
    _exit(1);
  }
  int cause = child < 0 ? errno : 0;
  close(ends[1]);
  if (llvm::sys::RetryAfterSignal(-1, read, ends[0], &cause, sizeof cause) > 0)
    llvm::consumeError(waitForChild(child).takeError());
  close(ends[0]);
  if (cause != 0)
    return errorFrom(cause);
  return child;
}

llvm::Expected<ChildEnding> waitForChild(pid_t child) {
  int status = 0;
  if (llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) < 0)
    return errorFrom(errno);
  if (WIFSIGNALED(status))
    return ChildEnding{signalStatus + WTERMSIG(status),
                       strsignal(WTERMSIG(status))};
  return ChildEnding{WEXITSTATUS(status)};
}

} // namespace tileproof

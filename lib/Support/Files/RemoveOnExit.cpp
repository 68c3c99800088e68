// LLVM's RemoveFileOnSignal will not do: it takes no folders, and acts on
// signals that the user has told the program to ignore.

#include "Support/Files/RemoveOnExit.h"

#include <array>
#include <cerrno>
#include <mutex>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace tileproof {
namespace {

constexpr std::array endingSignals = {SIGHUP,  SIGINT,  SIGQUIT,
                                      SIGPIPE, SIGTERM, SIGXCPU};

/// A thread takes it only with the signals blocked, so their handler can too.
std::recursive_mutex mutex;
RemoveOnExit *newest = nullptr;

sigset_t endingSet() {
  sigset_t set;
  sigemptyset(&set);
  for (int signal : endingSignals)
    sigaddset(&set, signal);
  return set;
}

/// Tells whether there was anything that could be removed.
bool removeFilesIn(const char *path) {
  int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0)
    return false;
  bool removed = false;
  alignas(dirent64) std::array<char, 4096> entries;
  for (ssize_t size = 0;
       (size = getdents64(folder, entries.data(), entries.size())) > 0;)
    for (ssize_t at = 0; at < size;) {
      const auto *entry = reinterpret_cast<const dirent64 *>(&entries[at]);
      removed |= unlinkat(folder, entry->d_name, 0) == 0;
      at += entry->d_reclen;
    }
  close(folder);
  return removed;
}

void removePath(const char *path) {
  if (unlink(path) == 0)
    return;
  // A compiler may still be adding files.
  while (rmdir(path) != 0 && errno == ENOTEMPTY && removeFilesIn(path)) {
  }
}

} // namespace

void RemoveOnExit::catchEndingSignals() {
  struct sigaction action = {};
  action.sa_mask = endingSet();
  action.sa_handler = [](int signal) {
    RemoveOnExit::removeAll();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (int signal : endingSignals)
    if (struct sigaction earlier = {};
        sigaction(signal, nullptr, &earlier) == 0 &&
        earlier.sa_handler == SIG_DFL)
      sigaction(signal, &action, nullptr);
}

RemoveOnExit::RemoveOnExit(std::string path) : name(std::move(path)) {
  Uninterrupted whole;
  next = newest;
  newest = this;
}

RemoveOnExit::~RemoveOnExit() {
  Uninterrupted whole;
  removePath(name.c_str());
  RemoveOnExit **link = &newest;
  while (*link != this)
    link = &(*link)->next;
  *link = next;
}

void RemoveOnExit::removeAll() {
  sigset_t set = endingSet();
  pthread_sigmask(SIG_BLOCK, &set, nullptr);
  mutex.lock();
  for (const RemoveOnExit *each = newest; each; each = each->next)
    removePath(each->name.c_str());
}

Uninterrupted::Uninterrupted() {
  sigset_t set = endingSet();
  pthread_sigmask(SIG_BLOCK, &set, &before);
  mutex.lock();
}

Uninterrupted::~Uninterrupted() {
  mutex.unlock();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

} // namespace tileproof

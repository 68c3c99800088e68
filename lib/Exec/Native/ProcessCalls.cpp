// `abort`, a failed `assert` and `std::terminate` are not here: they end in a
// signal, which the core's fiber catches.

#include "Exec/Native/ProcessCalls.h"

#include "Exec/Native/Fiber.h"

#include <cstdarg>
#include <cstdio>
#include <cstring>

#include <err.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tileproof {
namespace {

constexpr llvm::StringLiteral called = "it called ";

/// Each is what the finding says, and ends in the function's name.
constexpr std::array refusals = {"it called exit",
                                 "it called _exit",
                                 "it called _Exit",
                                 "it called quick_exit",
                                 "it called pthread_exit",
                                 "it called thrd_exit",
                                 "it called pthread_cancel",
                                 "it called raise",
                                 "it called gsignal",
                                 "it called kill",
                                 "it called killpg",
                                 "it called tgkill",
                                 "it called pthread_kill",
                                 "it called sigqueue",
                                 "it called pthread_sigqueue",
                                 "it called alarm",
                                 "it called ualarm",
                                 "it called setitimer",
                                 "it called fork",
                                 "it called _Fork",
                                 "it called vfork",
                                 "it called daemon",
                                 "it called execl",
                                 "it called execle",
                                 "it called execlp",
                                 "it called execv",
                                 "it called execve",
                                 "it called execveat",
                                 "it called execvp",
                                 "it called execvpe",
                                 "it called fexecve"};

template <size_t index>
void refuseCall() {
  Fiber::abandon(refusals[index]);
}

template <typename Function>
void *addressOf(Function *function) {
  return reinterpret_cast<void *>(function);
}

// These print first, and their own call of `exit` cannot be stood in for.

template <auto warn>
void warnAndEnd(int, const char *format, va_list values) {
  warn(format, values);
  Fiber::abandon("it called err or errx");
}

template <auto warn>
// NOLINTNEXTLINE(modernize-avoid-variadic-functions)
void listAndEnd(int status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  warnAndEnd<warn>(status, format, values);
  va_end(values);
}

void printError(int status, int cause, const char *format, va_list values) {
  std::vfprintf(stderr, format, values);
  std::fprintf(stderr, "%s%s\n", cause ? ": " : "",
               cause ? std::strerror(cause) : "");
  if (status != 0)
    Fiber::abandon("it called error");
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions)
void reportError(int status, int cause, const char *format, ...) {
  va_list values;
  va_start(values, format);
  printError(status, cause, format, values);
  va_end(values);
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions)
void reportErrorAt(int status, int cause, const char *file, unsigned line,
                   const char *format, ...) {
  std::fprintf(stderr, "%s:%u: ", file, line);
  va_list values;
  va_start(values, format);
  printError(status, cause, format, values);
  va_end(values);
}

long filterSystemCall(long number, long a, long b, long c, long d, long e,
                      long f) {
  if (llvm::is_contained<long>({SYS_exit, SYS_exit_group, SYS_kill, SYS_tkill,
                                SYS_tgkill, SYS_execve, SYS_execveat},
                               number))
    Fiber::abandon("it made a system call that ends the process");
  return syscall(number, a, b, c, d, e, f);
}

} // namespace

Linker::Symbols processCalls() {
  Linker::Symbols symbols = {{"err", addressOf(listAndEnd<vwarn>)},
                             {"errx", addressOf(listAndEnd<vwarnx>)},
                             {"verr", addressOf(warnAndEnd<vwarn>)},
                             {"verrx", addressOf(warnAndEnd<vwarnx>)},
                             {"error", addressOf(reportError)},
                             {"error_at_line", addressOf(reportErrorAt)},
                             {"syscall", addressOf(filterSystemCall)}};
  [&]<size_t... index>(std::index_sequence<index...>) {
    (symbols.emplace_back(refusals[index] + called.size(),
                          addressOf(refuseCall<index>)),
     ...);
  }(std::make_index_sequence<refusals.size()>());
  return symbols;
}

} // namespace tileproof

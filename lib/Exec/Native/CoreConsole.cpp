#include "Exec/Native/CoreConsole.h"

#include "Support/Wording.h"

#include <cstdarg>
#include <cstdio>
#include <ostream>

#include <stdio_ext.h>

namespace tileproof {
namespace {

/// A kernel that never ends its line must not fill the memory.
constexpr size_t longestLine = size_t{1} << 16;

thread_local CoreConsole *runningConsole = nullptr;

} // namespace

struct CoreConsole::Streams final : std::streambuf {
  explicit Streams(CoreConsole &console) : console(console), stream(this) {
    auto write = [](void *cookie, const char *text, size_t bytes) -> ssize_t {
      static_cast<CoreConsole *>(cookie)->print({text, bytes});
      return static_cast<ssize_t>(bytes);
    };
    file = fopencookie(&console, "w", {nullptr, write, nullptr, nullptr});
    if (!file)
      llvm::report_bad_alloc_error("a core's standard output");
    std::setvbuf(file, nullptr, _IONBF, 0);
    // A crash inside printf would leave the lock taken.
    __fsetlocking(file, FSETLOCKING_BYCALLER);
  }
  ~Streams() override { std::fclose(file); }

  /// A thread that a kernel has started belongs to no core.
  static FILE *currentFile() {
    return runningConsole ? runningConsole->own->file : stderr;
  }
  static int printList(const char *format, va_list values) {
    return std::vfprintf(currentFile(), format, values);
  }
  // NOLINTNEXTLINE(modernize-avoid-variadic-functions)
  static int printFormatted(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int result = printList(format, values);
    va_end(values);
    return result;
  }
  static int printLine(const char *text) {
    return printFormatted("%s\n", text);
  }
  static int printCharacter(int character) {
    return std::fputc(character, currentFile());
  }

  CoreConsole &console;
  FILE *file = nullptr;
  std::ostream stream;

protected:
  int_type overflow(int_type character) override {
    if (character != traits_type::eof())
      console.print(std::string(1, traits_type::to_char_type(character)));
    return traits_type::not_eof(character);
  }
};

CoreConsole::CoreConsole() : own(std::make_unique<Streams>(*this)) {}

CoreConsole::~CoreConsole() { endLine(); }

Linker::Symbols CoreConsole::functions() {
  return {{"printf", reinterpret_cast<void *>(Streams::printFormatted)},
          {"vprintf", reinterpret_cast<void *>(Streams::printList)},
          {"puts", reinterpret_cast<void *>(Streams::printLine)},
          {"putchar", reinterpret_cast<void *>(Streams::printCharacter)}};
}

Linker::Symbols CoreConsole::streams() {
  auto *file = static_cast<void *>(&own->file);
  return {{"stdout", file},
          {"stderr", file},
          {"_ZSt4cout", &own->stream},
          {"_ZSt4cerr", &own->stream},
          {"_ZSt4clog", &own->stream}};
}

CoreConsole *CoreConsole::current() { return runningConsole; }

void CoreConsole::setCurrent(CoreConsole *console) { runningConsole = console; }

void CoreConsole::print(std::string_view text) {
  if (!isLive)
    return;
  for (char character : text) {
    pending += character;
    if (character == '\n' || pending.size() >= longestLine)
      endLine();
  }
}

void CoreConsole::printOnce(const void *key, std::string_view line) {
  if (!isLive || !printed.insert(key).second)
    return;
  endLine();
  print(cat(line, "\n"));
}

void CoreConsole::endLine() {
  if (pending.empty())
    return;
  // In one piece, as other cores print at the same time.
  std::string line =
      cat("core ", tile, ": ", pending, pending.back() == '\n' ? "" : "\n");
  std::fwrite(line.data(), 1, line.size(), stderr);
  pending.clear();
}

} // namespace tileproof

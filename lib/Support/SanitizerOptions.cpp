// How the sanitizers behave in each program of a build with TILEPROOF_SANITIZE.
// A report ends it with status 99, as the usual 1 means a faulty design.

// In Python or an XRT program, the leaks and the crashes are that program's.
// A trap on a buffer's page may allocate, as it never interrupts the allocator.
#ifdef TILEPROOF_IS_GUEST
#define GUEST_OPTIONS ":detect_leaks=0:handle_segv=0:report_signal_unsafe=0"
#else
#define GUEST_OPTIONS ""
#endif

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

// LLVM's bump allocators poison their slabs in our copies of their inline
// functions, and the copies in Debian's libraries never unpoison them.
extern "C" const char *__asan_default_options() {
  return "exitcode=99:allow_user_poisoning=0" GUEST_OPTIONS;
}

extern "C" const char *__ubsan_default_options() {
  return "exitcode=99:print_stacktrace=1";
}

extern "C" const char *__tsan_default_options() {
  return "exitcode=99:halt_on_error=1" GUEST_OPTIONS;
}

// ThreadSanitizer cannot see the atomics in Debian's LLVM. They guard this
// function's static, and pass results between the threads of MLIR's passes.
extern "C" const char *__tsan_default_suppressions() {
  return "race:llvm::vfs::getRealFileSystem\nrace:llvm::StdThreadPool\n";
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

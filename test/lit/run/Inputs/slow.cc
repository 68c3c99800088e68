// Slow enough for the cores to be spread over threads. It says where it runs.

#include <cstdio>
#include <unistd.h>

static int calls;

extern "C" void add_calls(const int *x, int *y) {
  usleep(50'000);
  puts(gettid() == getpid() ? "first thread" : "other thread");
#ifdef CRASH
  if (gettid() != getpid())
    __builtin_trap();
#endif
  ++calls;
  for (int i = 0; i < 16; ++i)
    y[i] = x[i] + calls;
}

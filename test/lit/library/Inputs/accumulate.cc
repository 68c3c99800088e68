// It needs the installed headers of the AIE API, and the C++ library.
static int firstSum() {
  int *volatile zero = new int();
  int value = *zero;
  delete zero;
  return value;
}

int sums[4] = {firstSum()};

extern "C" void accumulate(const int32 *x, int32 *y) {
  if (x[0] < 0)
    __builtin_trap();
  for (int i = 0; i < 4; ++i)
    y[i] = sums[i] += x[i];
}

static int calls;

extern "C" void add_calls(const int *x, int *y) {
  ++calls;
#ifdef CRASH
  *static_cast<volatile int *>(nullptr) = calls;
#endif
  for (int i = 0; i < 16; ++i)
    y[i] = x[i] + calls;
}

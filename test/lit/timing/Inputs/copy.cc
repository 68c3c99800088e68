extern "C" void copy(const int *from, int *to) {
  event0();
  for (int i = 0; i < 1024; ++i)
    to[i] = from[i];
  event1();
}

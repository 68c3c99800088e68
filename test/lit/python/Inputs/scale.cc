#include "offset.h"

extern "C" void scale(int *in, int *out) {
  for (int i = 0; i < COUNT; ++i)
    out[i] = FACTOR * in[i] + offset;
}

extern "C" void scale(const int *in, int *out, int length) {
  for (int i = 0; i < length; ++i)
    out[i] = 3 * in[i];
}

extern "C" void subtract(const int *left, const int *right, int *out) {
  for (int i = 0; i < 32; ++i)
    out[i] = left[i] - right[i];
}

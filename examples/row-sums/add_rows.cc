extern "C" void add_rows(const int *a, const int *b, int *sum) {
  for (int i = 0; i < 64; ++i)
    sum[i] = a[i] + b[i];
}

// Each kernel here turns a block of 8 KiB into another. Compiled for the host,
// it is plain loops instead, in a program that does so for a whole file.

#ifndef BENCH_KERNELS_BLOCK_H
#define BENCH_KERNELS_BLOCK_H

#include <cstdint>
#include <cstdio>

constexpr int blockBytes = 8192;

#ifndef __AIENGINE__

template <typename T>
int transformFile(void (*kernel)(const T *, T *), char **paths) {
  static T in[blockBytes / sizeof(T)];
  static T out[blockBytes / sizeof(T)];
  std::FILE *from = std::fopen(paths[1], "rb");
  std::FILE *to = std::fopen(paths[2], "wb");
  if (!from || !to)
    return 1;
  while (std::fread(in, blockBytes, 1, from) == 1) {
    kernel(in, out);
    std::fwrite(out, blockBytes, 1, to);
  }
  return std::fclose(to) != 0;
}

#endif

#endif

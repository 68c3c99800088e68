// Each bfloat16 x becomes x + 0.75 x. The host only copies.

#include "block.h"

#ifdef __AIENGINE__

#include <aie_api/aie.hpp>

extern "C" void kernel(const bfloat16 *in, bfloat16 *out) {
  for (int i = 0; i < blockBytes / 2; i += 32) {
    auto x = aie::load_v<32>(in + i);
    auto sum = aie::mac(aie::accum<accfloat, 32>(x), x, bfloat16(0.75F));
    aie::store_v(out + i, sum.to_vector<bfloat16>());
  }
}

#else

#include <cstring>

static void kernel(const char *in, char *out) {
  std::memcpy(out, in, blockBytes);
}

int main(int, char **paths) { return transformFile(kernel, paths); }

#endif

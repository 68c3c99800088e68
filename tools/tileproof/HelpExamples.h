// The example at the end of each command's help.

#ifndef TILEPROOF_TOOL_HELPEXAMPLES_H
#define TILEPROOF_TOOL_HELPEXAMPLES_H

#include <array>
#include <string_view>

namespace tileproof {

struct HelpExample {
  std::string_view command;
  std::string_view line;
};

constexpr auto helpExamples = std::to_array<HelpExample>({
    {"tileproof", "tileproof check design.mlir"},
    {"check", "python design.py | tileproof check -"},
    {"run",
     "tileproof run design.mlir --kernel=scale.cc --in=0=a.npy --out=1=b.npy"},
    {"python", "tileproof python matmul.py -M 512"},
    {"host", "tileproof host aie.mlir test.cpp"},
    {"xrt", "tileproof xrt design.mlir --kernel=scale.cc test.cpp -- -x "
            "final.xclbin -i insts.bin"},
    {"compare", "tileproof compare small.mlir large.mlir --kernel=scale.cc"},
    {"trace", "tileproof trace summary trace.txt --design=design.mlir"},
    {"summary", "tileproof trace summary trace.txt --design=design.mlir"},
    {"decode",
     "tileproof trace decode trace.txt --design=design.mlir -o trace.pftrace"},
    {"registers", "tileproof trace registers design.mlir"},
    {"explain", "tileproof explain fifo-starved"},
});

} // namespace tileproof

#endif

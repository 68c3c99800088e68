// Where in the program's own source the calling thread is.

#ifndef TILEPROOF_HOST_XRT_CALLSITE_H
#define TILEPROOF_HOST_XRT_CALLSITE_H

#include <string>
#include <string_view>

namespace tileproof::npu {

/// Such as "at npu.h:49, called from test.cpp:14". It reads the program's debug
/// information, which is slow.
std::string describeCallSite();

/// For an interpreter, whose native stack says nothing. It holds for this
/// thread until the next call.
void setInterpretedCallSite(std::string_view place);
bool isInterpreted();

} // namespace tileproof::npu

#endif

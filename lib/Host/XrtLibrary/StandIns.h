// How `tileproof xrt` tells the program's process which missing files to stand
// in for.

#ifndef TILEPROOF_HOST_XRTLIBRARY_STANDINS_H
#define TILEPROOF_HOST_XRTLIBRARY_STANDINS_H

namespace tileproof::npu {

/// Each of its lines has a path, a blank, and an extended regular expression.
/// That path is read in place of a missing file whose path matches, whatever
/// the case of its letters. The first line that matches counts.
constexpr const char *standInsVariable = "TILEPROOF_XRT_STAND_INS";

} // namespace tileproof::npu

#endif

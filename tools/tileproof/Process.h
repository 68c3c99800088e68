// How the process uses the computer's memory and threads, and what it does when
// the computer runs short of something.

#ifndef TILEPROOF_TOOL_PROCESS_H
#define TILEPROOF_TOOL_PROCESS_H

#include <cstddef>

namespace tileproof {

/// From now on, a lack of memory or of threads ends the program with a message
/// and status 2, a closed pipe ends it quietly, an interrupt leaves no
/// temporary file, and a file that grows past its limit is a failed write.
void prepareProcess();

/// Lets parallel work use up to so many threads, as far as their stacks leave
/// room under a memory cap. 0 stands for all of the computer's.
void useThreads(unsigned wanted);

/// While one lives, what is written to standard output goes to standard error.
/// So it does however a kernel prints.
class PrintsToStandardError {
public:
  PrintsToStandardError();
  PrintsToStandardError(const PrintsToStandardError &) = delete;
  ~PrintsToStandardError();

private:
  int output;
};

/// Gives `status`, unless some of standard output was lost.
int finishProcess(int status);

/// Has the heap use huge pages for what a design of so much text will take,
/// and for so much data. That saves about a tenth of the time of a large one.
void useHugePages(size_t textBytes, size_t dataBytes = 0);

} // namespace tileproof

#endif

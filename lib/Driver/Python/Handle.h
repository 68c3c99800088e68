// What stands behind an object of the Python package, and a call of one.

#ifndef TILEPROOF_DRIVER_PYTHON_HANDLE_H
#define TILEPROOF_DRIVER_PYTHON_HANDLE_H

#include "Analysis/Timing/Recording.h"
#include "Driver/CaptureSummary.h"
#include "Driver/Python/Origins.h"
#include "tileproof/Session.h"

namespace tileproof::python {

struct Handle {
  /// Where in the host's buffers the traces go.
  struct TraceBuffer {
    uint32_t argument = 0;
    uint64_t offset = 0;
  };

  std::optional<Session> session;
  /// Null unless findings are to be told in terms of a program.
  std::shared_ptr<const Origins> origins;
  /// These three are written to by the Device, and so outlive it.
  std::string log;
  std::optional<TraceBuffer> traceBuffer;
  /// By argument, a 1 for each byte that is not synced for the next dispatch.
  std::map<uint32_t, std::string> unsynced;
  std::optional<Device> device;
  /// Of the latest call, if the design sends traces.
  DispatchStart callStart;
  /// Those whose origins are logged after each dispatch.
  std::vector<std::string> elements;
  /// The last that was given.
  std::optional<Report> report;
  std::unique_ptr<CaptureSummary> capture;
  std::string answer;
};

struct Call {
  /// Throws `UsageError` if the argument is missing or of another type.
  template <typename Type>
  Type get(llvm::StringRef key) const {
    const llvm::json::Value *value = arguments.get(key);
    llvm::json::Path::Root root;
    if (Type result = {}; value && fromJSON(*value, result, root))
      return result;
    throw UsageError("'" + key.str() + "' has the wrong type or range");
  }
  std::string_view text() const {
    return {static_cast<const char *>(data), bytes};
  }

  Handle &handle;
  llvm::json::Object arguments;
  void *data;
  size_t bytes;
};

/// The methods of Captures.cpp. The first gives what a design sets up; the
/// second decodes a file or words, and the third copies one unit's spans.
llvm::json::Value describeTraces(const Call &call);
llvm::json::Value decodeCapture(const Call &call);
llvm::json::Value copySpans(const Call &call);
/// Lets the handle learn where its Device sends traces.
void watchTraceBuffer(Handle &handle);
/// The first is for just before a dispatch, and the second for after it.
void noteCallStart(Handle &handle);
Device::Capture captureOfCall(Handle &handle);

/// In UnsyncedWrites.cpp. The method fills `Handle::unsynced`.
llvm::json::Value markUnsynced(const Call &call);
void watchUnsyncedWrites(Handle &handle);

/// The methods of DataMethods.cpp.
llvm::json::Value describeLayout(const Call &call);
llvm::json::Value describeOrigin(const Call &call);
llvm::json::Value expectArray(const Call &call);
llvm::json::Value describeResults(const Call &call);
/// Takes the layouts and the origins out of the options, to log them itself.
void takeDataRequests(Handle &handle, LoadOptions &options);
void logOrigins(Handle &handle);

} // namespace tileproof::python

#endif

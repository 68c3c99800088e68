// The program's end of the socket. Writes are gathered and pages of memory are
// kept, so that a loop over a buffer does not wait for tileproof at each word.

#ifndef TILEPROOF_HOST_LIBRARY_CONNECTION_H
#define TILEPROOF_HOST_LIBRARY_CONNECTION_H

#include "Host/Library/Protocol.h"
#include "Target/Registers.h"
#include "xaiengine.h"

#include <map>
#include <mutex>
#include <vector>

namespace tileproof::host {

class Connection {
public:
  /// Ends the program if tileproof is not running it.
  static Connection &get();

  void open(const char *deviceName, uint64_t fingerprint);
  const TargetModel &device() const;

  /// The spans are the bytes that follow the request and the reply.
  Reply call(const Request &request, std::span<const std::byte> out = {},
             std::span<std::byte> in = {});

  /// Each says on standard error why an address is refused.
  Result read(uint64_t address, uint32_t &value);
  Result write(uint64_t address, uint32_t value);
  Result readMemory(Coord tile, uint64_t offset, uint32_t &value);
  Result writeMemory(Coord tile, uint64_t offset, uint32_t value);

  /// Guards all of the library's state.
  std::recursive_mutex mutex;

private:
  Connection();

  bool flush();
  Result checkAddress(uint64_t address) const;
  Result checkMemory(Coord tile, uint64_t offset) const;

  int socket = -1;
  const TargetModel *opened = nullptr;
  std::vector<Request> unsent;
  std::map<uint64_t, std::array<uint32_t, pageBytes / wordBytes>> pages;
};

template <typename... Arguments>
Reply call(Call what, Arguments... arguments) {
  return Connection::get().call({what, {static_cast<int64_t>(arguments)...}});
}

inline AieRC toDriver(Result result) { return static_cast<AieRC>(result); }

/// Prints why a call fails, unless it has just said so.
Result refuse(Result result, const std::string &why);

/// Nothing unless the pointer is in the range that allocations come from.
std::optional<uint64_t> deviceAddressOf(uint64_t pointer);

} // namespace tileproof::host

#endif

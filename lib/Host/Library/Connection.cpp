#include "Host/Library/Connection.h"

#include "Support/Wording.h"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include <fcntl.h>

namespace tileproof::host {
namespace {

constexpr size_t mostUnsent = 1024;

[[noreturn]] void quit(const std::string &why) {
  std::fflush(stdout);
  std::fprintf(stderr, "tileproof: error: %s\n", why.c_str());
  std::_Exit(2);
}

[[noreturn]] void quitAlone() { quit("the simulated array has gone away"); }

} // namespace

Result refuse(Result result, const std::string &why) {
  static std::string last;
  std::scoped_lock guard(Connection::get().mutex);
  std::fflush(stdout);
  if (std::exchange(last, why) != why)
    std::fprintf(stderr, "tileproof: warning: %s\n", why.c_str());
  return result;
}

Connection::Connection() {
  const char *number = std::getenv(socketVariable);
  if (!number)
    quit("this program needs a simulated array; run it as 'tileproof host "
         "DESIGN PROGRAM'");
  socket = static_cast<int>(std::strtol(number, nullptr, 10));
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

Connection &Connection::get() {
  // It is never destroyed, so that the program's own destructors can use it.
  static Connection *only = [] {
    std::atexit([] { get().flush(); });
    return new Connection;
  }();
  return *only;
}

void Connection::open(const char *deviceName, uint64_t fingerprint) {
  std::scoped_lock guard(mutex);
  Result result = host::call(Call::Open, protocolVersion, fingerprint).result;
  if (result == Result::Failed)
    quit("this program was linked with another version of tileproof; build it "
         "again");
  if (result != Result::Ok)
    quit("this program includes the aie_inc.cpp of another design, or of an "
         "older state of this one; build it again");
  opened = findTargetModel(deviceName);
}

const TargetModel &Connection::device() const {
  if (!opened)
    quit("the program must call mlir_aie_init_libxaie first");
  return *opened;
}

bool Connection::flush() {
  std::scoped_lock guard(mutex);
  // What kernels print must come after what the program has printed.
  std::fflush(stdout);
  bool sent = sendAll(socket, unsent.data(), unsent.size() * sizeof(Request));
  unsent.clear();
  return sent;
}

Reply Connection::call(const Request &request, std::span<const std::byte> out,
                       std::span<std::byte> in) {
  std::scoped_lock guard(mutex);
  if (request.call != Call::ReadPage)
    pages.clear();
  unsent.push_back(request);
  Reply reply;
  if (!flush() || !sendAll(socket, out.data(), out.size()) ||
      !receiveAll(socket, &reply, sizeof reply) ||
      (reply.result == Result::Ok && !receiveAll(socket, in.data(), in.size())))
    quitAlone();
  return reply;
}

Result Connection::checkAddress(uint64_t address) const {
  TileAddress place = splitAddress(*device().architecture, address);
  if (!device().contains(place.tile) ||
      joinAddress(*device().architecture, place) != address)
    return refuse(Result::BadTile, cat("the address ", hex(address),
                                       " is in no tile of ", device().name));
  if (address % wordBytes != 0)
    return refuse(Result::BadArguments,
                  cat("the address ", hex(address), " is not a multiple of 4"));
  return Result::Ok;
}

Result Connection::checkMemory(Coord tile, uint64_t offset) const {
  if (!device().contains(tile))
    return refuse(Result::BadTile, cat(device().name, " has no tile ", tile));
  if (uint32_t bytes = device().limits(tile).memoryBytes; offset >= bytes)
    return refuse(Result::BadAddress,
                  cat("byte ", static_cast<int64_t>(offset), " is outside the ",
                      bytes, " bytes of memory that tile ", tile, " has"));
  return Result::Ok;
}

Result Connection::read(uint64_t address, uint32_t &value) {
  std::scoped_lock guard(mutex);
  value = 0;
  if (Result result = checkAddress(address); result != Result::Ok)
    return result;
  auto [tile, offset] = splitAddress(*device().architecture, address);
  if (offset >= device().limits(tile).memoryBytes) {
    Reply reply = host::call(Call::Read, address);
    value = reply.value;
    return reply.result;
  }
  auto [page, fresh] = pages.try_emplace(address - address % pageBytes);
  bool lasts =
      !fresh || call({Call::ReadPage, {static_cast<int64_t>(page->first)}}, {},
                     std::as_writable_bytes(std::span(page->second)))
                        .value != 0;
  value = page->second[address % pageBytes / wordBytes];
  if (!lasts)
    pages.clear();
  return Result::Ok;
}

Result Connection::write(uint64_t address, uint32_t value) {
  std::scoped_lock guard(mutex);
  if (Result result = checkAddress(address); result != Result::Ok)
    return result;
  pages.clear();
  unsent.push_back({Call::Write, {static_cast<int64_t>(address), value}});
  if (unsent.size() >= mostUnsent && !flush())
    quitAlone();
  return Result::Ok;
}

Result Connection::readMemory(Coord tile, uint64_t offset, uint32_t &value) {
  value = 0;
  if (Result result = checkMemory(tile, offset); result != Result::Ok)
    return result;
  return read(joinAddress(*device().architecture, {tile}) + offset, value);
}

Result Connection::writeMemory(Coord tile, uint64_t offset, uint32_t value) {
  if (Result result = checkMemory(tile, offset); result != Result::Ok)
    return result;
  return write(joinAddress(*device().architecture, {tile}) + offset, value);
}

} // namespace tileproof::host

// What a host program and the tileproof that runs it say to each other, over a
// socket that the program inherits.

#ifndef TILEPROOF_HOST_LIBRARY_PROTOCOL_H
#define TILEPROOF_HOST_LIBRARY_PROTOCOL_H

#include "Target/Events.h"

#include <cerrno>
#include <cstddef>

#include <sys/socket.h>

namespace tileproof::host {

/// Holds the socket's number.
constexpr const char *socketVariable = "TILEPROOF_HOST_SOCKET";
/// Grows with every change to this file. `Open` and the size of a `Request`
/// stay as they are, so that a mismatch can be told.
constexpr int64_t protocolVersion = 1;

/// The comments give the arguments. A tile is its column and its row.
enum class Call : int64_t {
  /// Version, fingerprint.
  Open,
  Reset,
  /// Step, column.
  Configure,
  /// Address.
  Read,
  /// Address of a page of data memory. Its bytes follow the reply, whose value
  /// says whether they will stay as they are until the next call.
  ReadPage,
  /// Address, value. It has no reply.
  Write,
  /// Tile, lock, value, microseconds.
  Acquire,
  Release,
  /// Bytes.
  Allocate,
  /// Device address, bytes. Those follow the request, or a good reply.
  ToDevice,
  FromDevice,
  /// External buffer, device address.
  Bind,
  /// Tile, EventModule, EventUse, index, the event's number.
  UseEvent,
  /// Tile, EventModule, index.
  ReadCounter,
  /// Columns.
  StopShims,
  /// Column, whether it sends, channel, device address, bytes; then a length
  /// and
  /// a stride for each outer dimension.
  Copy,
  /// Column, whether it sends, channel.
  AwaitCopies,
};

enum class EventUse : int64_t { Broadcast, Generate, Start, Stop };

/// The values of AieRC.
enum class Result : int64_t {
  Ok = 0,
  Failed = 1,
  BadArguments = 4,
  BadTile = 5,
  BadAddress = 10,
  BadLock = 17,
  BadLockValue = 18,
  TimedOut = 19,
};

constexpr uint32_t pageBytes = 2048;

struct Request {
  Call call;
  std::array<int64_t, 11> arguments = {};
};

struct Reply {
  Result result = Result::Ok;
  uint64_t value = 0;
};

/// The bytes of an XAie_Events are its number in each of these, or `noEvent`,
/// and then its EventModule.
inline const std::array<const Architecture *, 3> eventGenerations = {
    &aie1, &aie2, &aie2p};
constexpr uint32_t noEvent = 0xFF;

/// Repeats a `send` or a `recv` until all is moved. False if the other side has
/// gone.
template <typename Byte, typename Move>
bool moveAll(Byte *bytes, size_t size, Move move) {
  while (size > 0) {
    ssize_t moved = move(bytes, size);
    if (moved < 0 && errno == EINTR)
      continue;
    if (moved <= 0)
      return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

inline bool sendAll(int socket, const void *data, size_t size) {
  return moveAll(static_cast<const char *>(data), size,
                 [=](const char *from, size_t left) {
                   return send(socket, from, left, MSG_NOSIGNAL);
                 });
}

inline bool receiveAll(int socket, void *data, size_t size) {
  return moveAll(static_cast<char *>(data), size, [=](char *to, size_t left) {
    return recv(socket, to, left, 0);
  });
}

} // namespace tileproof::host

#endif

#include "Host/HostServer.h"

#include "Host/Library/Protocol.h"
#include "Host/Timeouts.h"
#include "Support/Wording.h"
#include "tileproof/steps.h"

#include <bit>

#include <unistd.h>

namespace tileproof {
namespace {

using host::Call;
using host::Reply;
using host::Request;
using host::Result;

/// After so many time-outs with nothing in between, a program is taken to wait
/// for ever, and is told why.
constexpr unsigned hopelessTimeouts = 1000;

class HostServer {
public:
  HostServer(int socket, Backend &backend, const HostServerOptions &options)
      : socket(socket), backend(backend), options(options),
        device(*backend.load(0, false).configuration.device), memory(device) {
    reset();
  }

  std::optional<Finding> serve();

private:
  void reset();
  void tell(const Finding &finding);
  void tellFindings();
  Result refuse(Result result, const std::string &why);
  bool receive(void *data, size_t bytes);

  Reply answer(const Request &request);
  Result configure(host::Step step, int64_t column);
  Result useLock(const Request &request);
  Reply useEventField(const Request &request);
  Result transfer(const Request &request);
  Result copy(const Request &request);

  int socket;
  Backend &backend;
  const HostServerOptions &options;
  const TargetModel &device;
  HostMemory memory;
  std::optional<Board> board;
  /// The device's addresses of external buffers.
  std::map<uint32_t, uint64_t> bound;
  /// What has arrived and is yet to be read.
  std::array<std::byte, size_t{1} << 16> arrived = {};
  std::span<std::byte> unread;
  /// What follows the reply.
  std::span<const std::byte> payload;
  std::set<std::pair<OpId, std::string>> told;
  std::optional<Finding> lastTimeout;
  LockUse lastRefused;
  unsigned timeouts = 0;
};

Coord tileIn(const Request &request) {
  return {static_cast<int32_t>(request.arguments[0]),
          static_cast<int32_t>(request.arguments[1])};
}

void HostServer::reset() {
  if (board)
    tellFindings();
  board.reset();
  board.emplace(backend.load(0, true), memory, options.board);
}

void HostServer::tell(const Finding &finding) {
  std::string words = finding.message;
  for (const Note &note : finding.notes)
    words += note.message;
  if (told.emplace(finding.at, words).second)
    options.tell(finding);
}

void HostServer::tellFindings() {
  for (const Finding &finding : board->takeFindings())
    tell(finding);
}

Result HostServer::refuse(Result result, const std::string &why) {
  Finding finding(Rule::OutOfReach, {}, why);
  finding.severity = Severity::Warning;
  tell(finding);
  return result;
}

bool HostServer::receive(void *data, size_t bytes) {
  return host::moveAll(static_cast<std::byte *>(data), bytes,
                       [&](std::byte *to, size_t left) -> ssize_t {
                         if (unread.empty()) {
                           ssize_t got =
                               read(socket, arrived.data(), arrived.size());
                           if (got <= 0)
                             return got;
                           unread = std::span(arrived).first(got);
                         }
                         size_t count = std::min(left, unread.size());
                         std::ranges::copy(unread.first(count), to);
                         unread = unread.subspan(count);
                         return static_cast<ssize_t>(count);
                       });
}

Result HostServer::configure(host::Step step, int64_t column) {
  switch (step) {
  case host::Step::Cores:
    board->loadCores();
    break;
  case host::Step::Switches:
    board->setSwitches();
    break;
  case host::Step::Locks:
    board->setLocks();
    break;
  case host::Step::Dmas:
    board->startTileDmas();
    break;
  case host::Step::ShimDma:
    if (!board->startShimDma({static_cast<int32_t>(column), 0}, bound))
      return Result::Failed;
    break;
  case host::Step::Cascade:
    board->setCascades();
    break;
  case host::Step::Start:
    board->startCores();
    break;
  }
  return Result::Ok;
}

Result HostServer::useLock(const Request &request) {
  Coord tile = tileIn(request);
  int64_t number = request.arguments[2];
  int64_t value = request.arguments[3];
  if (!device.contains(tile))
    return refuse(Result::BadTile, cat(device.name, " has no tile ", tile));
  if (number < 0 || std::cmp_greater_equal(number, device.limits(tile).locks))
    return refuse(Result::BadLock, cat("tile ", tile, " has no lock ", number));
  bool counting = device.architecture->countingLocks;
  int32_t most = counting ? maxLockValue : 1;
  int32_t least = counting ? -maxLockValue - 1 : anyLockValue;
  if (value < least || value > most)
    return refuse(Result::BadLockValue,
                  cat("a request to a lock takes a value from ", least, " to ",
                      most, ", not ", value));

  LockUse use = {lockIdOf(device, tile, number), LockAction::Release,
                 static_cast<int32_t>(value)};
  if (request.call == Call::Acquire)
    use = counting && value < 0
              ? LockUse{use.lock, LockAction::AcquireAtLeast, -use.value}
              : LockUse{use.lock, LockAction::Acquire, use.value};
  if (board->useLock(use, request.arguments[4])) {
    if (use == lastRefused)
      lastTimeout.reset();
    return Result::Ok;
  }
  if (std::exchange(lastRefused, use) != use || !board->isAtRest())
    timeouts = 0;
  if (++timeouts == 1)
    lastTimeout = explainTimeout(*board, use);
  if (lastTimeout && (options.explainsTimeouts || timeouts == hopelessTimeouts))
    tell(*std::exchange(lastTimeout, std::nullopt));
  return Result::TimedOut;
}

Reply HostServer::useEventField(const Request &request) {
  // In the order of `EventUse`.
  constexpr std::array kinds = {
      UnitField::BroadcastEvent, UnitField::GeneratedEvent,
      UnitField::CounterStart, UnitField::CounterStop};
  const auto &given = request.arguments;
  bool reads = request.call == Call::ReadCounter;
  std::optional<FieldPlace> field =
      findField(*device.architecture, static_cast<EventModule>(given[2]),
                reads ? UnitField::CounterValue : kinds.at(given[3]),
                given[reads ? 3 : 4]);
  if (!field)
    return {Result::BadArguments};
  TileAddress address = {tileIn(request), field->address};
  if (reads)
    return {Result::Ok, board->read(address)};
  board->write(address, given[5] << field->shift, field->mask());
  return {};
}

Result HostServer::transfer(const Request &request) {
  auto bytes = memory.find(request.arguments[0], request.arguments[1]);
  if (!bytes)
    return Result::BadArguments;
  if (request.call == Call::FromDevice)
    payload = *bytes;
  else if (!receive(bytes->data(), bytes->size()))
    return Result::Failed;
  return Result::Ok;
}

Result HostServer::copy(const Request &request) {
  auto given = [&](size_t i) {
    return static_cast<uint64_t>(request.arguments[i]);
  };
  Port port = {{tileIn(request).column, 0},
               Port::Dma,
               given(1) ? Direction::MM2S : Direction::S2MM,
               static_cast<uint32_t>(given(2))};
  if (!device.contains(port.tile) ||
      port.number >= device.limits(port.tile).channels)
    return refuse(Result::BadTile, cat(device.name, " has no ", port));
  if (request.call == Call::AwaitCopies) {
    if (board->finishCopies(port))
      return Result::Ok;
    tell(explainUnfinishedCopy(*board, port));
    return Result::TimedOut;
  }

  Copy copy = {
      given(3),
      given(4),
      {{{given(5), given(6)}, {given(7), given(8)}, {given(9), given(10)}}}};
  if ((given(3) | given(4) | given(6) | given(8) | given(10)) % wordBytes != 0)
    return refuse(Result::BadArguments,
                  "a copy's address, first length and strides count bytes, and "
                  "must be multiples of 4");
  if (copy.rows() > 0 &&
      !memory.find(copy.address, copy.addressOfRow(copy.rows() - 1) +
                                     copy.rowBytes - copy.address))
    return refuse(Result::BadArguments,
                  cat("a copy on ", port,
                      " is not all within one buffer from mlir_aie_mem_alloc"));
  board->startCopy(port, copy);
  return Result::Ok;
}

Reply HostServer::answer(const Request &request) {
  const auto &given = request.arguments;
  TileAddress address = splitAddress(*device.architecture, given[0]);
  switch (request.call) {
  case Call::Open:
    if (given[0] != host::protocolVersion)
      return {Result::Failed};
    return {std::bit_cast<uint64_t>(given[1]) == options.fingerprint
                ? Result::Ok
                : Result::BadArguments};
  case Call::Reset:
    reset();
    return {};
  case Call::Configure:
    return {configure(static_cast<host::Step>(given[0]), given[1])};
  case Call::Read:
    return {Result::Ok, board->read(address)};
  case Call::ReadPage:
    payload =
        memory.bytesOf(address.tile).subspan(address.offset, host::pageBytes);
    return {Result::Ok, board->isAtRest()};
  case Call::Write:
    board->write(address, given[1]);
    return {};
  case Call::Acquire:
  case Call::Release:
    return {useLock(request)};
  case Call::Allocate:
    if (std::optional<uint64_t> start = memory.allocate(given[0]))
      return {Result::Ok, *start};
    break;
  case Call::ToDevice:
  case Call::FromDevice:
    return {transfer(request)};
  case Call::Bind:
    bound[given[0]] = given[1];
    return {};
  case Call::UseEvent:
  case Call::ReadCounter:
    return useEventField(request);
  case Call::StopShims:
    for (int32_t column = 0; column < given[0]; ++column)
      board->stopShim({column, 0});
    return {};
  case Call::Copy:
  case Call::AwaitCopies:
    return {copy(request)};
  }
  return {Result::Failed};
}

std::optional<Finding> HostServer::serve() {
  Request request = {};
  for (Call last = Call::Open; receive(&request, sizeof request);
       last = request.call) {
    // An array that never rests would make a long run of writes crawl.
    if (request.call != Call::Write || last != Call::Write ||
        !board->isRestless())
      board->advance();
    if (!board->isAtRest() || request.call != Call::Acquire)
      timeouts = 0;
    payload = {};
    Reply reply = answer(request);
    if (request.call == Call::Write)
      continue;
    tellFindings();
    if (!host::sendAll(socket, &reply, sizeof reply) ||
        !host::sendAll(socket, payload.data(), payload.size()))
      break;
  }
  board->advance();
  tellFindings();
  return lastTimeout;
}

} // namespace

std::optional<Finding> serveHost(int socket, Backend &backend,
                                 const HostServerOptions &options) {
  return HostServer(socket, backend, options).serve();
}

} // namespace tileproof

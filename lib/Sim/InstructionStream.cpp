#include "Sim/InstructionStream.h"

#include "Support/Wording.h"

#include "llvm/Support/Endian.h"

#include <algorithm>

namespace tileproof {
namespace {

constexpr size_t streamHeaderWords = 4;
/// Version 0.1, in the low half of the first word.
constexpr uint32_t version = 0x0100;

enum Opcode : uint8_t {
  Write = 0x00,
  BlockWrite = 0x01,
  BlockSet = 0x02,
  MaskWrite = 0x03,
  MaskPoll = 0x04,
  NoOperation = 0x05,
  Preempt = 0x06,
  BusyPoll = 0x07,
  LoadPdi = 0x08,
  CreateScratchpad = 0x0A,
  UpdateFromScratchpad = 0x0C,
  Sync = 0x80,
  Patch = 0x81,
  ReadRegisters = 0x82,
  RecordTimer = 0x83,
  MergedSync = 0x84,
};

struct Shape {
  Opcode opcode;
  uint32_t leastWords;
  /// The word that holds the size in bytes; 0 if none does.
  uint32_t sizeWord;
};

constexpr auto shapes = std::to_array<Shape>({{Write, 6, 5},
                                              {BlockWrite, 4, 3},
                                              {BlockSet, 4, 3},
                                              {MaskWrite, 7, 6},
                                              {MaskPoll, 7, 6},
                                              {NoOperation, 1, 0},
                                              {Preempt, 1, 0},
                                              {BusyPoll, 7, 6},
                                              {LoadPdi, 4, 0},
                                              {CreateScratchpad, 4, 0},
                                              {UpdateFromScratchpad, 3, 0},
                                              {Sync, 4, 1},
                                              {Patch, 12, 1},
                                              {ReadRegisters, 2, 1},
                                              {RecordTimer, 2, 1},
                                              {MergedSync, 2, 1}});

class StreamReader {
public:
  StreamReader(std::string_view bytes, const TargetModel &device,
               std::span<const Load> loads,
               std::span<const std::optional<uint32_t>> scratchpad)
      : bytes(bytes), device(device), loads(loads), scratchpad(scratchpad) {}

  llvm::Error read();

  InstructionStream stream;

private:
  /// Counted from `start`.
  uint32_t word(size_t index) const {
    return llvm::support::endian::read32le(bytes.data() + start +
                                           index * wordBytes);
  }
  int32_t byte(size_t index, unsigned which) const {
    return static_cast<int32_t>(word(index) >> 8 * which & UINT8_MAX);
  }
  llvm::Error refuse(size_t index, const std::string &why) const {
    return llvm::createStringError(
        cat("byte ", start + index * wordBytes, ": ", why));
  }
  void emit(Action action) {
    stream.instructions.push_back(
        {OpId::ofInstruction(number), std::move(action)});
  }
  llvm::Error readHeader() const;
  llvm::Expected<uint32_t> sizeInWords() const;
  llvm::Error readSync();
  llvm::Error readPatch(TileAddress address);
  llvm::Error readUpdate(TileAddress address);
  llvm::Error readAccess(uint32_t words);
  llvm::Error readInstruction(uint32_t words);

  std::string_view bytes;
  const TargetModel &device;
  std::span<const Load> loads;
  std::span<const std::optional<uint32_t>> scratchpad;
  size_t start = 0;
  uint32_t number = 0;
};

llvm::Error StreamReader::readHeader() const {
  if (bytes.size() < streamHeaderWords * wordBytes)
    return llvm::createStringError(
        cat("byte ", bytes.size(), ": the file ends within its header"));
  if ((word(0) & UINT16_MAX) != version)
    return refuse(0, "this is not an instruction stream of version 0.1, as "
                     "aiecc writes to insts.bin");
  if (std::cmp_not_equal(byte(0, 2), device.architecture->generation))
    return refuse(0, cat("these instructions are for another generation of "
                         "NPU than ",
                         device.name));
  if (word(3) > bytes.size())
    return llvm::createStringError(cat("byte ", bytes.size(),
                                       ": the file ends here, but its header "
                                       "says that it has ",
                                       counted(word(3), "byte")));
  return llvm::Error::success();
}

llvm::Expected<uint32_t> StreamReader::sizeInWords() const {
  size_t left = (bytes.size() - start) / wordBytes;
  if (left == 0)
    return refuse(0, cat("the file ends before instruction ", number));
  const auto *shape = std::ranges::find(shapes, byte(0, 0), &Shape::opcode);
  if (shape == shapes.end())
    return refuse(0, cat("instruction ", number, " has the unknown opcode ",
                         hex(byte(0, 0))));
  uint32_t size = shape->leastWords * wordBytes;
  if (shape->sizeWord != 0 && left >= shape->leastWords)
    size = word(shape->sizeWord);
  if (size % wordBytes != 0 || size / wordBytes < shape->leastWords)
    return refuse(shape->sizeWord,
                  cat("instruction ", number, " cannot be ", size, " bytes"));
  if (size / wordBytes > left)
    return refuse(0, cat("the file ends within instruction ", number));
  return size / wordBytes;
}

llvm::Error StreamReader::readSync() {
  for (int32_t c = 0; c < std::max(byte(3, 2), 1); ++c)
    for (int32_t r = 0; r < std::max(byte(3, 1), 1); ++r) {
      Port channel = {{byte(2, 2) + c, byte(2, 1) + r},
                      Port::Dma,
                      byte(2, 0) == 0 ? Direction::S2MM : Direction::MM2S,
                      static_cast<uint32_t>(byte(3, 3))};
      if (!device.contains(channel.tile) ||
          channel.number >= device.limits(channel.tile).channels)
        return refuse(2, cat("instruction ", number, " waits for ", channel,
                             ", which ", device.name, " does not have"));
      emit(Await{channel});
    }
  return llvm::Error::success();
}

llvm::Error StreamReader::readPatch(TileAddress address) {
  // The firmware moves the first five arguments to where the array sees the
  // host's memory. For the others, aiecc adds that distance to the offset.
  constexpr uint32_t translatedArguments = 5;
  constexpr uint64_t translation = 0x80000000;
  uint32_t argument = word(8);
  uint64_t offset = uint64_t{word(11)} << 32 | word(10);
  if (argument >= translatedArguments && offset >= translation)
    offset -= translation;
  if (argument >= HostAddress::firstExternal)
    return refuse(8, cat("instruction ", number, " names argument ", argument));
  if (offset >= HostAddress::maxArgumentBytes)
    return refuse(10, cat("instruction ", number, " names byte ", offset,
                          " of an argument, and arguments are limited to ",
                          HostAddress::maxArgumentBytes, " bytes"));
  emit(PatchAddress{address, HostAddress::of(argument, offset)});
  return llvm::Error::success();
}

llvm::Error StreamReader::readUpdate(TileAddress address) {
  auto place = static_cast<size_t>(byte(0, 1));
  auto step = static_cast<ScratchpadStep>(byte(0, 2));
  if (step > ScratchpadStep::Subtract)
    return refuse(0, cat("instruction ", number, " has the unknown function ",
                         byte(0, 2)));
  emit(updateFromScratchpad(
      address, place < scratchpad.size() ? scratchpad[place] : std::nullopt,
      step, word(1)));
  return llvm::Error::success();
}

llvm::Error StreamReader::readAccess(uint32_t words) {
  int32_t opcode = byte(0, 0);
  size_t index = opcode == Patch ? 6 : 2;
  TileAddress address = splitAddress(*device.architecture, word(index));
  if (!device.contains(address.tile) || address.offset % wordBytes != 0)
    return refuse(index,
                  cat("instruction ", number, " names the address ",
                      hex(word(index)), ", which is no word of ", device.name));
  if (opcode == Patch)
    return readPatch(address);
  if (opcode == UpdateFromScratchpad)
    return readUpdate(address);

  if (opcode == MaskPoll || opcode == BusyPoll) {
    emit(Poll{address, word(4), word(5)});
  } else {
    WriteWords write = {address, {}, opcode == MaskWrite ? word(5) : ~0U};
    for (size_t i = 4;
         i < (opcode == BlockWrite || opcode == BlockSet ? words : 5); ++i)
      write.words.push_back(word(i));
    emit(actionOfWrite(device, std::move(write)));
  }
  return llvm::Error::success();
}

llvm::Error StreamReader::readInstruction(uint32_t words) {
  switch (byte(0, 0)) {
  case Sync:
    return readSync();
  case LoadPdi:
    emit(loads.empty() ? Load{} : loads.front());
    loads = loads.subspan(loads.empty() ? 0 : 1);
    return llvm::Error::success();
  case MergedSync:
    if (!stream.unsupported)
      stream.unsupported.emplace(Rule::NotModelled, OpId(),
                                 cat("instruction ", number,
                                     " waits for TCTs of any channels, and "
                                     "tileproof does not model that"));
    return llvm::Error::success();
  case NoOperation:
  case Preempt:
  case CreateScratchpad:
  case ReadRegisters:
  case RecordTimer:
    return llvm::Error::success();
  default:
    return readAccess(words);
  }
}

llvm::Error StreamReader::read() {
  if (llvm::Error error = readHeader())
    return error;
  uint32_t count = word(2);
  for (start = streamHeaderWords * wordBytes; number < count; ++number) {
    llvm::Expected<uint32_t> words = sizeInWords();
    if (!words)
      return words.takeError();
    if (llvm::Error error = readInstruction(*words))
      return error;
    start += size_t{*words} * wordBytes;
  }
  if (start != bytes.size())
    return refuse(
        0, cat("the file goes on after its ", counted(count, "instruction")));
  return llvm::Error::success();
}

} // namespace

llvm::Expected<InstructionStream>
readInstructionStream(std::string_view bytes, const TargetModel &device,
                      std::span<const Load> loads,
                      std::span<const std::optional<uint32_t>> scratchpad) {
  StreamReader reader(bytes, device, loads, scratchpad);
  if (llvm::Error error = reader.read())
    return error;
  return std::move(reader.stream);
}

PatchAddress updateFromScratchpad(TileAddress low, std::optional<uint32_t> word,
                                  ScratchpadStep step, uint32_t argument) {
  std::optional<uint64_t> amount = word;
  if (amount && step == ScratchpadStep::Add)
    *amount += argument;
  else if (amount && step == ScratchpadStep::Subtract)
    *amount -= argument;
  else if (amount)
    *amount *= argument;
  return {low, amount, /*adds=*/true};
}

} // namespace tileproof

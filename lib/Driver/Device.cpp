#include "tileproof/Device.h"

#include "Analysis/Timing/Recording.h"
#include "Driver/Answers.h"
#include "Driver/Html/ReportPage.h"
#include "Driver/LoadedDesign.h"
#include "Support/Wording.h"

namespace tileproof {
namespace {

/// Tells a caller's observer what the array tells its own.
class ObserverAdapter final : public Observer {
public:
  explicit ObserverAdapter(DeviceObserver &observer) : observer(observer) {}

  void loaded(Array &array) override { fabric = &array.fabric; }

  void transferEnded(const Channel &channel) override {
    const Port &port = channel.port;
    DeviceObserver::Transfer transfer = {
        {port.tile.column, port.tile.row},
        port.sends(),
        port.number,
        fabric->configuration.payloadOf(port).name,
        placeOf(channel.current().at)};
    if (Place place = fabric->memory.reach(port.tile, channel.current().address,
                                           channel.extent());
        place.backing) {
      transfer.data = place.backing->data + place.offset;
      transfer.bytes = channel.extent();
    }
    observer.transferEnded(transfer);
  }

private:
  DeviceObserver &observer;
  Fabric *fabric = nullptr;
};

TileAddress wordIn(const Array &array, Tile tile, uint32_t offset) {
  const TargetModel &target = array.fabric.device;
  Coord place = {tile.column, tile.row};
  if (!target.contains(place))
    throw UsageError(cat(target.name, " has no tile ", place));
  if (offset % wordBytes != 0 ||
      splitAddress(*target.architecture, offset).offset != offset)
    throw UsageError(cat(hex(offset), " is not the offset of a tile's word"));
  return {place, offset};
}

} // namespace

DeviceObserver::~DeviceObserver() = default;

Device::Device(std::unique_ptr<LoadedDesign> loaded)
    : loaded(std::move(loaded)) {}
Device::Device(Device &&other) noexcept = default;
Device &Device::operator=(Device &&other) noexcept = default;
Device::~Device() = default;

Device::State Device::state() const { return loaded->state; }

std::vector<std::string> Device::kernelFiles() const {
  return loaded->kernelFiles();
}

void Device::bind(unsigned argument, void *data, size_t bytes) {
  if (!data && bytes > 0)
    throw UsageError(cat("the buffer of argument ", argument, " is null"));
  orThrow(loaded->bind(argument, {static_cast<std::byte *>(data), bytes}));
}

void Device::bind(unsigned argument, int64_t value) {
  orThrow(loaded->bind(argument, value));
}

void Device::chooseSequence(const std::string &name) {
  orThrow(loaded->chooseSequence(name));
}

void Device::bindInstructions(const void *data, size_t bytes) {
  loaded->bindInstructions({static_cast<const char *>(data), bytes});
}

void Device::expectResult(unsigned argument) {
  orThrow(loaded->expectResult(argument));
}

void Device::observe(DeviceObserver &observer) {
  orThrow(loaded->observe(std::make_unique<ObserverAdapter>(observer)));
}

Report Device::dispatch(uint32_t count) {
  orThrow(loaded->dispatch(count));
  return loaded->report();
}

Report Device::report() { return dispatch(0); }

uint32_t Device::read32(Tile tile, uint32_t offset) {
  Array &array = orThrow(loaded->array());
  return array.registers.read(wordIn(array, tile, offset)).value_or(0);
}

void Device::write32(Tile tile, uint32_t offset, uint32_t value) {
  Array &array = orThrow(loaded->array());
  TileAddress word = wordIn(array, tile, offset);
  // Unlike an instruction, neither waits for room in a queue, so nothing runs.
  if (offset < array.fabric.device.limits(word.tile).memoryBytes)
    array.execute({{}, WriteMemory{word.tile, offset, value}});
  else
    array.registers.write(WriteWords{word, {value}}, {});
}

std::vector<Device::Wait> Device::waits() {
  std::vector<Wait> all;
  if (std::shared_ptr<const WaitGraph> graph = loaded->waitGraph())
    for (const WaitNode &node : graph->nodes)
      all.push_back(
          {node.name, placeOf(node.at), node.holds, node.needs, node.waitsFor});
  return all;
}

Prediction Device::profile() {
  return predictionOf(orThrow(loaded->profile()));
}

Device::Capture Device::capture() {
  Recording recording = record(orThrow(loaded->times()));
  return {std::move(recording.words), std::move(recording.warnings)};
}

std::string Device::page() {
  return pageOfRun(*loaded, report().internal().findings);
}

} // namespace tileproof

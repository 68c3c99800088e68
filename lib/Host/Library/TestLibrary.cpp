// test_library.h, but for its queue, and what aie_inc.cpp calls.

#include "Host/Library/Connection.h"
#include "Host/Library/Queue.h"
#include "tileproof/design.h"
#include "tileproof/status.h"

#include <cmath>
#include <numeric>

using namespace tileproof;
using namespace tileproof::host;

namespace {

class SimulatedPort final : public StatusPort {
public:
  std::string device() const override {
    return std::string(Connection::get().device().name);
  }
  bool read32(uint64_t address, uint32_t &value) override {
    return Connection::get().read(address, value) == Result::Ok;
  }
  bool write32(uint64_t address, uint32_t value) override {
    return Connection::get().write(address, value) == Result::Ok;
  }
};

void onTile(bool (*job)(StatusPort &, int, int), int column, int row) {
  SimulatedPort port;
  job(port, column, row);
}

u8 generationOf(const Architecture *architecture) {
  if (architecture == &aie1)
    return XAIE_DEV_GEN_AIE;
  return architecture == &aie2 ? XAIE_DEV_GEN_AIEML : XAIE_DEV_GEN_AIE2P;
}

} // namespace

aie_libxaie_ctx_t *host::open(const char *device, u64 fingerprint) {
  Connection::get().open(device, fingerprint);
  const TargetModel &chip = Connection::get().device();
  auto *context = new aie_libxaie_ctx_t{};
  XAie_Config &config = context->AieConfigPtr;
  config.AieGen = generationOf(chip.architecture);
  config.ColShift = chip.architecture->columnShift;
  config.RowShift = chip.architecture->rowShift;
  config.NumRows = chip.rows;
  config.NumCols = chip.columns;
  context->DevInst = {config.BaseAddr,
                      config.NumRows,
                      config.NumCols,
                      {config.AieGen, config.RowShift, config.ColShift}};
  context->XAieConfig = &config;
  context->XAieDevInst = &context->DevInst;
  context->cmd_queue = createQueue();
  context->agents.push_back({1});
  return context;
}

int host::configure(Step step, int column) {
  return toDriver(call(Call::Configure, step, column).result);
}

int host::useLock(bool acquires, int column, int row, int lock, int value,
                  int microseconds) {
  // The driver takes a time-out as unsigned, so -1 is a long one.
  return toDriver(call(acquires ? Call::Acquire : Call::Release, column, row,
                       lock, value, static_cast<u32>(microseconds))
                      .result);
}

int host::store(int column, int row, u64 offset, const void *value) {
  u32 word = 0;
  memcpy(&word, value, sizeof word);
  return toDriver(Connection::get().writeMemory({column, row}, offset, word));
}

void mlir_aie_deinit_libxaie(aie_libxaie_ctx_t *context) {
  if (context)
    destroyQueue(context->cmd_queue);
  delete context;
}

int mlir_aie_init_device(aie_libxaie_ctx_t *context, uint32_t device) {
  if (context && device == 0)
    return call(Call::Reset).result == Result::Ok ? 0 : -1;
  refuse(Result::BadArguments, context ? "the only device is number 0"
                                       : "mlir_aie_init_device has no context");
  return -1;
}

int mlir_aie_acquire_lock(aie_libxaie_ctx_t *, int column, int row, int lock,
                          int value, int microseconds) {
  return useLock(true, column, row, lock, value, microseconds) == XAIE_OK;
}

int mlir_aie_release_lock(aie_libxaie_ctx_t *, int column, int row, int lock,
                          int value, int microseconds) {
  return useLock(false, column, row, lock, value, microseconds) == XAIE_OK;
}

u64 mlir_aie_get_tile_addr(aie_libxaie_ctx_t *, int column, int row) {
  return joinAddress(*Connection::get().device().architecture, {{column, row}});
}

u32 mlir_aie_read32(aie_libxaie_ctx_t *, u64 address) {
  u32 value = 0;
  Connection::get().read(address, value);
  return value;
}

void mlir_aie_write32(aie_libxaie_ctx_t *, u64 address, u32 value) {
  Connection::get().write(address, value);
}

u32 mlir_aie_data_mem_rd_word(aie_libxaie_ctx_t *, int column, int row,
                              u64 offset) {
  u32 value = 0;
  Connection::get().readMemory({column, row}, offset, value);
  return value;
}

void mlir_aie_data_mem_wr_word(aie_libxaie_ctx_t *, int column, int row,
                               u64 offset, u32 value) {
  Connection::get().writeMemory({column, row}, offset, value);
}

void mlir_aie_print_tile_status(aie_libxaie_ctx_t *, int column, int row) {
  onTile(printTileStatus, column, row);
}

void mlir_aie_print_dma_status(aie_libxaie_ctx_t *, int column, int row) {
  onTile(printDmaStatus, column, row);
}

void mlir_aie_print_memtiledma_status(aie_libxaie_ctx_t *, int column,
                                      int row) {
  onTile(printMemTileDmaStatus, column, row);
}

void mlir_aie_print_shimdma_status(aie_libxaie_ctx_t *, int column, int row) {
  onTile(printShimDmaStatus, column, row);
}

void mlir_aie_dump_tile_memory(aie_libxaie_ctx_t *, int column, int row) {
  onTile(dumpTileMemory, column, row);
}

void mlir_aie_clear_tile_memory(aie_libxaie_ctx_t *, int column, int row) {
  onTile(clearTileMemory, column, row);
}

void mlir_aie_clear_config(aie_libxaie_ctx_t *, int column, int row) {
  onTile(clearConfig, column, row);
}

void mlir_aie_clear_shim_config(aie_libxaie_ctx_t *, int column, int row) {
  onTile(clearShimConfig, column, row);
}

void computeStats(u32 *values, int count) {
  std::span all(values, std::max(count, 0));
  double divisor = std::max(count, 1);
  double mean =
      static_cast<double>(std::accumulate(all.begin(), all.end(), u64{0})) /
      divisor;
  double squares = 0;
  for (u32 value : all)
    squares += (value - mean) * (value - mean);
  // Scripts look for this spelling.
  printf("Mean and Standard Devation: %f, %f \n", mean,
         std::sqrt(squares / divisor));
}

EventMonitor::EventMonitor(aie_libxaie_ctx_t *context, u32 column, u32 row,
                           u32 counter, XAie_Events start, XAie_Events stop,
                           XAie_Events, XAie_ModuleType module)
    : device(context->XAieDevInst), tile(XAie_TileLoc(column, row)),
      unit(module), number(counter) {
  XAie_PerfCounterControlSet(device, tile, unit, number, start, stop);
}

u32 EventMonitor::read() {
  u32 count = 0;
  XAie_PerfCounterGet(device, tile, unit, number, &count);
  return count;
}

u32 EventMonitor::diff() {
  if (u32 count = read(); count >= remembered)
    return count - remembered;
  printf("WARNING: EventMonitor: the counter has wrapped since set()\n");
  return 0;
}

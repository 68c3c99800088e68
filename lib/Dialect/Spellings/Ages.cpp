#include "Dialect/Spellings/Ages.h"

#include "Dialect/IR/FifoOps.h"
#include "Dialect/IR/RegisterOps.h"
#include "Dialect/IR/SequenceOps.h"
#include "Dialect/IR/TraceOps.h"

#include "Dialect/IR/DmaOps.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tileproof::aie {
namespace {

/// Both lists are separated by blanks. Without attributes it is about the ops.
struct Age {
  Vintage first;
  Vintage last;
  StringRef ops;
  StringRef attributes = "";
};

} // namespace

using enum Vintage;

constexpr auto ages = std::to_array<Age>({
    {April2026, April2026,
     "aie.shim_switchbox aie.objectfifo.register_process aiex.connection "
     "aiex.getTile aiex.herd aiex.iter aiex.place aiex.route aiex.select"},
    {April2026, April2026, "aie.trace.host_config", "arg_idx"},

    {Merged, Newest,
     "aie.objectfifo.pool aie.objectfifo.core_endpoint "
     "aie.objectfifo.dma_endpoint aie.objectfifo_rearm_binding "
     "aiex.npu.create_scratchpad aiex.npu.update_from_scratchpad "
     "aiex.scratchpad_parameter aiex.read_scratchpad_parameter "
     "aiex.sync_scratchpad_parameters_from_host aiex.dma_channel_reset "
     "aiex.dma_channel_reset_for aiex.core_reset aiex.npu.blockwrite_values "
     "aiex.dma_bd_pool_pop aiex.dma_bd_pool_push aiex.npu.assert_bd_field "
     "aiex.npu.assert_bd_divisible aiex.cert.page aiex.cert.section "
     "aiex.cert.preempt aiex.cert.load_pdi"},
    {Merged, Newest, "aie.objectfifo",
     "consumerElemType padValue packet prod_dma_channel cons_dma_channels"},
    {Merged, Newest, "aie.objectfifo.link", "mode"},
    {Merged, Newest, "aie.dma_start aie.dma aiex.dma_configure_task",
     "pad_value out_of_order"},
    {Merged, Newest, "aie.dma_bd aiex.npu.dma_memcpy_nd",
     "iteration out_of_order_id offset_parameter length_parameter "
     "offset_state_table_idx"},
    {Merged, Newest, "aie.packet_flow", "mask"},
    {Merged, Newest, "aie.core", "link_merge_files"},
    {Merged, Newest, "aie.trace.host_config", "egress_shim_col"},
    {Merged, Newest, "aiex.configure aiex.npu.load_pdi", "expand_mode"},

    {Newest, Newest,
     "aie.route aie.route_endpoint aiex.npu.maskpoll aiex.npu.write_config "
     "aiex.npu.write_teardown aiex.wait_scratchpad_parameters "
     "aie.dma_push_queue aie.dma_poll_for_queue_space aiex.buffer_clear"},
    {Newest, Newest, "aie.dma_start aie.objectfifo",
     "core_pushes release_strategy"},
    {Newest, Newest, "aie.objectfifo", "transport prod_port cons_ports"},
    {Newest, Newest, "aie.dma_start", "endpoint"},
    {Newest, Newest, "aie.flow aie.packet_flow", "via_ports"},
    {Newest, Newest, "aiex.dma_start_task",
     "repeat_count no_token repeat_parameter"},
    {Newest, Newest, "aiex.dma_bd_pool_pop aiex.dma_bd_pool_push",
     "partition_begin"},
});

/// Whether an attribute says more than its absence does.
static bool matters(Operation *op, StringRef name) {
  Attribute value = op->getAttr(name);
  auto number = dyn_cast_or_null<IntegerAttr>(value);
  bool zeroIsUsual = name == "pad_value" || name == "padValue" ||
                     name == "egress_shim_col" || name == "expand_mode";
  return value && !(zeroIsUsual && number && number.getValue().isZero());
}

/// The operands that have been added to older ops, and when.
static std::pair<StringRef, Vintage> youngestOperand(Operation *op) {
  using Result = std::pair<StringRef, Vintage>;
  auto when = [](bool given, StringRef what, Vintage first) {
    return given ? Result(what, first) : Result("", April2026);
  };
  return llvm::TypeSwitch<Operation *, Result>(op)
      .Case([&](DmaBdOp each) {
        return when(each.getBdIdVal() != nullptr, "'bd_id_val'", Newest);
      })
      .Case([&](aiex::StartTaskOp each) {
        return when(each.getRepeatCountVal() != nullptr, "'repeat'", Newest);
      })
      .Case([&](aiex::AddressPatchOp each) {
        if (each.getBuffer() || each.getArgPlus().getType().isInteger(64))
          return when(true, "a buffer or a 64-bit offset", Newest);
        return when(each.getAddrVal() != nullptr, "a computed address", Merged);
      })
      .Case([&](aiex::ConfigureTaskOp each) {
        return when(op->getNumOperands() > 1,
                    each.getBdIdVal() ? "'bd_id'" : "'repeat'", Merged);
      })
      .Case([&](aiex::ConfigureTaskForOp each) {
        return when(each.getRepeatCountVal() != nullptr, "'repeat'", Merged);
      })
      .Case([&](TracePacketOp each) {
        return when(!each.getId(), "an open id", Merged);
      })
      .Case([&](DeviceOp each) {
        return when(each.getDevice() == DeviceName::Xcve3858, "the xcve3858",
                    Merged);
      })
      .Default(Result("", April2026));
}

std::string whatIsUnspellable(Operation *op, Vintage vintage) {
  StringRef name = op->getName().getStringRef();
  if (!name.starts_with("aie"))
    return "";
  if (auto device = dyn_cast<DeviceOp>(op); device && device.getFiveColumns())
    return "the npu1 of five columns";
  for (const Age &age : ages) {
    if ((age.first <= vintage && vintage <= age.last) ||
        !llvm::is_contained(llvm::split(age.ops, ' '), name))
      continue;
    if (age.attributes.empty())
      return name.str();
    for (StringRef attribute : llvm::split(age.attributes, ' '))
      if (matters(op, attribute))
        return ("'" + attribute + "' of " + name).str();
  }
  auto [operand, first] = youngestOperand(op);
  return first > vintage ? (name + " with " + operand).str() : "";
}

} // namespace tileproof::aie

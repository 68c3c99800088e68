// The one C function through which runtime/xrt/python/pyxrt.py makes XRT's
// calls. It needs no header of Python's, so one library serves every version.

#include "Host/XrtLibrary/States.h"

#include <bit>
#include <unordered_map>

namespace xrt {
namespace {

/// Every value crosses as one of these: a number, or the address of a text, of
/// memory, or of an XRT object in a `std::any`.
using Word = int64_t;
using Call = std::function<Word(const Word *)>;

/// A text that has been returned, or the message of an exception.
thread_local std::string lastText;

template <typename Type>
decltype(auto) fromWord(Word word) {
  if constexpr (std::is_pointer_v<Type>)
    return std::bit_cast<Type>(word);
  else if constexpr (std::is_scalar_v<Type>)
    return static_cast<Type>(word);
  else
    return std::any_cast<Type &>(*std::bit_cast<std::any *>(word));
}

template <typename Type>
Word toWord(Type value) {
  if constexpr (std::is_same_v<Type, std::string>)
    return toWord((lastText = std::move(value)).c_str());
  else if constexpr (std::is_pointer_v<Type>)
    return std::bit_cast<Word>(value);
  else if constexpr (std::is_scalar_v<Type>)
    return static_cast<Word>(value);
  else
    return toWord(new std::any(std::move(value)));
}

template <typename Result, typename... Parameters>
Call wrap(Result (*function)(Parameters...)) {
  return [function](const Word *words) {
    return [&]<size_t... Index>(std::index_sequence<Index...>) -> Word {
      auto call = [&] {
        return function(
            fromWord<std::remove_cvref_t<Parameters>>(words[Index])...);
      };
      if constexpr (std::is_void_v<Result>)
        return call(), 0;
      else
        return toWord(call());
    }(std::index_sequence_for<Parameters...>());
  };
}

using Text = const char *;

std::unordered_map<std::string_view, Call> makeCalls() {
  std::unordered_map<std::string_view, Call> calls;
  auto add = [&](std::string_view name, auto function) {
    calls[name] = wrap(+function);
  };
  add("drop", [](std::any *object) { delete object; });
  add("caller", [](Text place) { simulator().setCaller(place); });

  add("device", [](unsigned index) { return device(index); });
  add("device.at", [](Text bdf) { return device(std::string(bdf)); });
  add("device.name",
      [](device &npu) { return npu.get_info<info::device::name>(); });
  add("device.bdf",
      [](device &npu) { return npu.get_info<info::device::bdf>(); });
  add("device.load_xclbin", [](device &npu) { npu.load_xclbin(xclbin()); });
  add("device.register_xclbin",
      [](device &npu, xclbin &image) { npu.register_xclbin(image); });
  add("device.uuid",
      [](device &npu) { return npu.get_xclbin_uuid().to_string(); });

  add("xclbin", [](Text path) { return xclbin(path); });
  add("xclbin.uuid",
      [](xclbin &image) { return image.get_uuid().to_string(); });
  add("xclbin.count", [](xclbin &image) { return image.get_kernels().size(); });
  add("xclbin.name", [](xclbin &image, size_t i) {
    return image.get_kernels().at(i).get_name();
  });
  add("xclbin.arguments", [](xclbin &image, size_t i) {
    return image.get_kernels().at(i).get_num_args();
  });
  add("elf", [](Text path) { return elf(path); });
  add("elf.of",
      [](const void *contents, size_t bytes) { return elf(contents, bytes); });

  add("context", [](device &npu, Text id) {
    return hw_context(npu, uuid(std::string(id)));
  });
  add("context.elf",
      [](device &npu, elf &image) { return hw_context(npu, image); });
  add("context.xclbin",
      [](hw_context &context) { return context.get_xclbin(); });

  add("bo", [](size_t bytes, bo::flags kind, memory_group group, void *memory) {
    return bo(device(0), memory, bytes, kind, group);
  });
  add("bo.part", [](bo &parent, size_t bytes, size_t offset) {
    return bo(parent, bytes, offset);
  });
  add("bo.size", [](bo &buffer) { return buffer.size(); });
  add("bo.address", [](bo &buffer) { return buffer.address(); });
  add("bo.map", [](bo &buffer) { return buffer.map(); });
  add("bo.sync", [](bo &buffer, xclBOSyncDirection direction, size_t bytes,
                    size_t offset) { buffer.sync(direction, bytes, offset); });
  add("bo.write", [](bo &buffer, void *from, size_t bytes, size_t offset) {
    buffer.write(from, bytes, offset);
  });
  add("bo.read", [](bo &buffer, void *to, size_t bytes, size_t offset) {
    buffer.read(to, bytes, offset);
  });

  add("kernel",
      [](hw_context &context, Text name) { return kernel(context, name); });
  add("kernel.elf", [](hw_context &context, Text name) -> kernel {
    return ext::kernel(context, name);
  });
  add("kernel.module",
      [](hw_context &context, elf &instructions, Text name) -> kernel {
        return ext::kernel(context, module(instructions), name);
      });
  add("kernel.group_id",
      [](kernel &owner, int argument) { return owner.group_id(argument); });

  add("run", [](kernel &started) { return run(started); });
  add("run.buffer",
      [](run &each, int index, bo &buffer) { each.set_arg(index, buffer); });
  add("run.number", [](run &each, int index, int64_t number) {
    each.set_arg(index, number);
  });
  add("run.scratchpad",
      [](run &each) { return each.get_ctrl_scratchpad_bo(); });
  add("run.start", [](run &each) { each.start(); });
  add("run.state", [](run &each) { return each.state(); });
  add("run.wait2", [](run &each) { each.wait2(); });

  add("runlist", [](hw_context &context) { return runlist(context); });
  add("runlist.add", [](runlist &list, run &next) { list.add(next); });
  add("runlist.execute", [](runlist &list) { list.execute(); });
  add("runlist.wait", [](runlist &list) { list.wait(); });
  return calls;
}

} // namespace
} // namespace xrt

/// The result replaces the first word. It gives 0, or else 1 for an index out
/// of range and 2 for any other exception, and then the result is the message.
extern "C" TILEPROOF_XRT_PUBLIC int tileproof_pyxrt_call(const char *name,
                                                         int64_t *words) {
  // Python drops objects for as long as the process lives.
  static const auto &calls = *new auto(xrt::makeCalls());
  try {
    words[0] = calls.at(name)(words);
    return 0;
  } catch (const std::exception &error) {
    words[0] = xrt::toWord(std::string(error.what()));
    return dynamic_cast<const std::out_of_range *>(&error) ? 1 : 2;
  }
}

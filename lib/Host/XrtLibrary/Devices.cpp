// The device, the files that it loads, and its contexts.

#include "Host/XrtLibrary/States.h"

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <sstream>

#include <dlfcn.h>

namespace xrt {
namespace {

constexpr const char *busAddress = "0000:00:00.1";

std::string contentsOf(std::istream &stream) {
  std::ostringstream contents;
  contents << stream.rdbuf();
  return std::move(contents).str();
}

/// Empty if there is no such file.
std::string contentsOf(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  return contentsOf(file);
}

std::shared_ptr<hw_context_impl> openContext(const device &owner, xclbin image,
                                             hw_context::access_mode mode) {
  constexpr unsigned slots = 256;
  static std::atomic<unsigned> opened = 0;
  stateOf(owner);
  return std::make_shared<hw_context_impl>(owner, std::move(image), mode,
                                           opened++ % slots,
                                           simulator().openContext());
}

xclbin findRegistered(const device &owner, const uuid &id) {
  device_impl &state = stateOf(owner);
  std::scoped_lock lock(state.mutex);
  auto found = state.registered.find(id);
  if (found == state.registered.end())
    refuse(std::errc::no_such_file_or_directory,
           "no xclbin has the id " + id.to_string() +
               "; call register_xclbin first");
  return found->second;
}

} // namespace

npu::Npu &simulator() {
  static npu::Npu &opened = []() -> npu::Npu & {
    const char *path = std::getenv(npu::libraryVariable);
    if (!path)
      refuse(std::errc::no_such_device,
             "this XRT is tileproof's; start the program with 'tileproof xrt "
             "DESIGN PROGRAM'");
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *entry = library ? dlsym(library, "tileproofOpenNpu") : nullptr;
    if (!entry)
      refuse(std::errc::no_such_device, dlerror());
    return *reinterpret_cast<decltype(&tileproofOpenNpu)>(entry)();
  }();
  return opened;
}

uuid::uuid(const std::string &text) {
  std::string digits = text;
  std::erase(digits, '-');
  if (digits.size() == 2 * sizeof bytes)
    for (size_t i = 0; i < sizeof bytes; ++i)
      bytes[i] = std::strtoul(digits.substr(2 * i, 2).c_str(), nullptr, 16);
}

std::string uuid::to_string() const {
  std::ostringstream text;
  text << std::hex << std::setfill('0');
  for (size_t i = 0; i < sizeof bytes; ++i)
    text << (i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "") << std::setw(2)
         << unsigned{bytes[i]};
  return text.str();
}

xclbin::xclbin(const std::string &path)
    : xclbin(std::string_view(contentsOf(path))) {}

xclbin::xclbin(const std::vector<char> &contents)
    : xclbin(std::string_view(contents.data(), contents.size())) {}

xclbin::xclbin(const std::string_view &contents)
    : shared(std::make_shared<xclbin_impl>(simulator().readXclbin(contents))) {
  if (handle->isNameOpen)
    handle->pastEnd = {handle->kernels.front()};
  else
    handle->pastEnd.refusal =
        handle->lacks("that the program has searched for");
}

std::string xclbin_impl::lacks(const std::string &wanted) const {
  std::string names;
  for (const npu::Kernel &each : kernels)
    names += (names.empty() ? ", only " : ", ") + each.name;
  return "the xclbin has no kernel " + wanted + names +
         "; without a real xclbin, give tileproof --xclbin-kernel=NAME=DEVICE "
         "for each";
}

uuid xclbin::get_uuid() const { return stateOf(*this).uuid.data(); }

std::vector<xclbin::kernel> xclbin::get_kernels() const {
  xclbin_impl &state = stateOf(*this);
  std::vector<kernel> all;
  all.reserve(state.kernels.size() + 1);
  for (const npu::Kernel &each : state.kernels)
    all.emplace_back(std::make_shared<kernel_impl>(each));
  // Most programs use what their search gives with no test for `end()`. So an
  // object lies there, which owns nothing and needs no destructor.
  std::construct_at(
      all.data() + all.size(),
      std::shared_ptr<kernel_impl>(std::shared_ptr<void>(), &state.pastEnd));
  return all;
}

xclbin::kernel xclbin::get_kernel(const std::string &name) const {
  for (kernel &each : get_kernels())
    if (each.get_name() == name)
      return each;
  return {};
}

std::string xclbin::kernel::get_name() const {
  if (!stateOf(*this).refusal.empty())
    refuse(std::errc::invalid_argument, handle->refusal);
  return handle->name;
}

size_t xclbin::kernel::get_num_args() const {
  return npu::leadingArguments + stateOf(*this).places;
}

elf::elf(const std::string &path) : elf(std::string_view(contentsOf(path))) {}

elf::elf(std::istream &contents)
    : elf(std::string_view(contentsOf(contents))) {}

elf::elf(const void *contents, size_t bytes)
    : elf(std::string_view(static_cast<const char *>(contents), bytes)) {}

elf::elf(const std::string_view &contents)
    : shared(std::make_shared<elf_impl>()) {
  simulator().checkElf(contents);
}

module::module(const elf &instructions) :shared(instructions.get_handle()) {
  stateOf(instructions);
}

device::device(unsigned index) {
  static const auto only = std::make_shared<device_impl>();
  simulator();
  if (index != 0)
    refuse(std::errc::no_such_device,
           "there is no device " + std::to_string(index) + ", only device 0");
  handle = only;
}

device::device(const std::string &bdf) : device(0) {
  if (bdf != busAddress && bdf != "0")
    refuse(std::errc::no_such_device,
           "there is no device '" + bdf + "', only " + busAddress);
}

device::~device() = default;

device::operator xclDeviceHandle() const { return handle.get(); }

bool operator==(const device &a, const device &b) {
  return a.get_handle() == b.get_handle();
}

std::any device::get_info_std(info::device what, const detail::abi &) const {
  if (what == info::device::name)
    return simulator().name();
  if (what == info::device::bdf)
    return std::string(busAddress);
  refuse(std::errc::not_supported,
         "tileproof's xrt::device::get_info knows only the name and the bdf");
}

uuid device::register_xclbin(const xclbin &image) {
  device_impl &state = stateOf(*this);
  std::scoped_lock lock(state.mutex);
  state.registered[image.get_uuid()] = image;
  return state.latest = image.get_uuid();
}

uuid device::get_xclbin_uuid() const {
  device_impl &state = stateOf(*this);
  std::scoped_lock lock(state.mutex);
  return state.latest;
}

uuid device::load_xclbin(const std::string &) { return load_xclbin(xclbin()); }

uuid device::load_xclbin(const xclbin &) {
  refuse(
      std::errc::not_supported,
      "an NPU has no load_xclbin; call register_xclbin, and make a hw_context");
}

hw_context::hw_context(const device &npu, const uuid &image, access_mode mode)
    : shared(openContext(npu, findRegistered(npu, image), mode)) {}

hw_context::hw_context(const device &npu, const uuid &image,
                       const cfg_param_type &)
    : hw_context(npu, image) {}

hw_context::hw_context(const device &npu, const elf &image)
    : hw_context(npu, image, {}) {}

hw_context::hw_context(const device &npu, const elf &image,
                       const cfg_param_type &, access_mode mode)
    : shared(openContext(npu, {}, mode)) {
  stateOf(image);
}

hw_context::~hw_context() = default;

void hw_context::update_qos(const qos_type &) { stateOf(*this); }

device hw_context::get_device() const { return stateOf(*this).owner; }

xclbin hw_context::get_xclbin() const { return stateOf(*this).image; }

uuid hw_context::get_xclbin_uuid() const {
  xclbin image = get_xclbin();
  return image ? image.get_uuid() : uuid();
}

hw_context::access_mode hw_context::get_mode() const {
  return stateOf(*this).mode;
}

} // namespace xrt

#include "Host/Xrt/Kernels.h"

#include "Dialect/IR/Ops.h"
#include "Driver/Choosing.h"
#include "Elaborate/Sequence/EntryPoints.h"
#include "Elaborate/Trace/HostSetup.h"
#include "Host/Xrt/Handover.h"
#include "Sim/BufferDescriptor.h"
#include "Support/Wording.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Regex.h"

namespace tileproof::npu {
namespace {

using llvm::StringRef;

/// What aiecc gives a kernel at the least, and an xclbin's at the most.
constexpr size_t leastElfPlaces = 3;
constexpr size_t leastXclbinPlaces = 5;
constexpr size_t mostXclbinPlaces = 16;
constexpr size_t mostScratchpadBytes = 128;

/// "ADDONE" for "add_one".
std::string inCapitals(StringRef name) {
  std::string capitals = name.upper();
  std::erase(capitals, '_');
  return capitals;
}

/// The XML section, which names the kernels, and the id.
llvm::Expected<StringRef> readContainer(StringRef contents, Xclbin &image) {
  constexpr StringRef magic("xclbin2\0", 8);
  constexpr uint64_t uuidAt = 416;
  constexpr uint64_t countAt = 448;
  constexpr uint64_t sectionsAt = 456;
  constexpr uint64_t sectionBytes = 40;
  constexpr uint64_t extentInSection = 24;
  constexpr uint32_t xmlKind = 2;
  if (!contents.starts_with(magic) || contents.size() < sectionsAt)
    return llvm::createStringError("this file is not an xclbin");
  std::ranges::copy(contents.substr(uuidAt, image.uuid.size()),
                    image.uuid.begin());
  llvm::DataExtractor data(contents, /*IsLittleEndian=*/true, sizeof(uint64_t));
  uint64_t at = countAt;
  uint32_t count = data.getU32(&at);
  for (uint64_t section = sectionsAt;
       count-- > 0 && data.isValidOffsetForDataOfSize(section, sectionBytes);
       section += sectionBytes) {
    if (at = section; data.getU32(&at) != xmlKind)
      continue;
    at = section + extentInSection;
    uint64_t offset = data.getU64(&at);
    return contents.substr(offset, data.getU64(&at));
  }
  return llvm::createStringError(
      "this xclbin has no section that names its kernels");
}

} // namespace

KernelTable::KernelTable(Pipeline &pipeline)
    : pipeline(&pipeline), devices(devicesOf(pipeline.module())),
      entries(entryDevices(devices)) {
  llvm::erase_if(entries, [](aie::DeviceOp device) {
    return device.getOps<aie::RuntimeSequenceOp>().empty();
  });
}

llvm::Expected<KernelTable>
KernelTable::create(Pipeline &pipeline, llvm::ArrayRef<std::string> named) {
  KernelTable table(pipeline);
  auto possible = chooseDevices(pipeline.module(), pipeline.options);
  if (!possible)
    return possible.takeError();
  if (possible->empty())
    return llvm::createStringError("there is no 'aie.device' to run");
  if (possible->size() == 1)
    table.usual = possible->front();
  else if (table.entries.size() == 1)
    table.usual = table.entries.front();

  for (StringRef each : named) {
    auto [name, device] = each.split('=');
    if (!llvm::is_contained(table.names, name))
      table.names.push_back(name.str());
    device.consume_front("@");
    if (device.empty())
      continue;
    table.chosen[name.str()] = table.deviceNamed(device);
    if (!table.deviceNamed(device))
      return llvm::createStringError(
          cat("--xclbin-kernel: there is no device @", device));
  }
  if (!named.empty())
    return table;
  if (table.usual)
    table.names.emplace_back(usualKernelName);
  if (table.entries.size() > 1)
    for (aie::DeviceOp device : table.entries)
      llvm::append_values(table.names, device.getSymName().str(),
                          inCapitals(device.getSymName()));
  return table;
}

aie::DeviceOp KernelTable::deviceNamed(StringRef name) const {
  for (aie::DeviceOp device : devices)
    if (device.getSymName() == name)
      return device;
  return nullptr;
}

const TargetModel &KernelTable::target() const {
  aie::DeviceOp device = usual ? usual : devices.front();
  return *findTargetModel(stringifyDeviceName(device.getDevice()));
}

aie::RuntimeSequenceOp KernelTable::sequenceOf(const Kernel &kernel) const {
  aie::DeviceOp device = deviceNamed(kernel.device);
  StringRef name =
      kernel.sequence.empty() ? pipeline->options.sequence : kernel.sequence;
  name.consume_front("@");
  if (name.empty()) {
    llvm::SmallVector<aie::RuntimeSequenceOp> all = entrySequences(device);
    return all.empty() ? nullptr : all.front();
  }
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    if (sequence.getSymName() == name)
      return sequence;
  return nullptr;
}

bool KernelTable::hasOneForm(const Kernel &kernel) const {
  llvm::SmallVector<aie::RuntimeSequenceOp> all =
      entrySequences(deviceNamed(kernel.device));
  return kernel.scratchpadBytes == 0 && all.size() == 1 &&
         all.front() == sequenceOf(kernel) &&
         llvm::all_of(all.front().getBody().getArgumentTypes(),
                      llvm::IsaPred<mlir::BaseMemRefType>);
}

/// The compiler adds one for the buffer of the traces, unless the design names
/// a later place for it.
size_t KernelTable::argumentsOf(const Kernel &kernel) const {
  aie::DeviceOp device = deviceNamed(kernel.device);
  size_t forTraces = device.getOps<aie::TraceOp>().empty() ? 0 : 1;
  size_t most = 0;
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    if (kernel.sequence.empty() || sequence.getSymName() == kernel.sequence) {
      size_t declared = sequence.getBody().getNumArguments();
      most = std::max(most, declared + forTraces);
      for (auto config : sequence.getBody().getOps<aie::TraceHostConfigOp>())
        if (std::optional<uint32_t> own =
                trace::ownArgumentOf(config, declared);
            own && *own < HostAddress::firstExternal)
          most = std::max<size_t>(most, *own + 1);
    }
  return most;
}

llvm::Expected<Kernel> KernelTable::describe(const std::string &name,
                                             size_t place, size_t count) const {
  aie::DeviceOp device = chosen.contains(name) ? chosen.at(name) : nullptr;
  for (aie::DeviceOp each : entries)
    if (!device && inCapitals(each.getSymName()) == inCapitals(name))
      device = each;
  if (!device && count > 1 && count == entries.size() &&
      name != usualKernelName)
    device = entries[place];
  device = device ? device : usual;
  if (!device)
    return llvm::createStringError(
        cat("the design has several devices; say which is the kernel ", name,
            " with tileproof's option --xclbin-kernel=", name, "=DEVICE"));
  Kernel kernel = {name, device.getSymName().str()};
  kernel.places =
      std::clamp(argumentsOf(kernel), leastXclbinPlaces, mostXclbinPlaces);
  return kernel;
}

llvm::Expected<Xclbin>
KernelTable::readXclbin(std::string_view contents) const {
  Xclbin image;
  std::vector<std::string> found;
  std::vector<size_t> arguments;
  if (contents.empty() || readStandIn(contents)) {
    image.uuid =
        llvm::MD5::hash(llvm::arrayRefFromStringRef(pipeline->source->text()));
    found = names;
    image.isNameOpen = usual && entries.size() <= 1;
  } else {
    llvm::Expected<StringRef> xml = readContainer(contents, image);
    if (!xml)
      return xml.takeError();
    llvm::Regex start(
        "<kernel[[:space:]]([^>]*[[:space:]])?name=[\"']([^\"']*)");
    for (llvm::SmallVector<StringRef> parts; start.match(*xml, &parts);) {
      *xml = xml->drop_front(parts.front().end() - xml->begin());
      found.push_back(parts.back().str());
      arguments.push_back(xml->substr(0, xml->find("</kernel")).count("<arg "));
    }
  }
  for (auto [place, name] : llvm::enumerate(found)) {
    llvm::Expected<Kernel> kernel = describe(name, place, found.size());
    if (!kernel)
      return kernel.takeError();
    if (place < arguments.size() && arguments[place] > leadingArguments)
      kernel->places = arguments[place] - leadingArguments;
    image.kernels.push_back(std::move(*kernel));
  }
  return image;
}

llvm::Expected<Kernel> KernelTable::findSequence(StringRef name) const {
  std::vector<std::string> known;
  std::vector<Kernel> found;
  for (aie::DeviceOp device : devices)
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      known.push_back(cat(device.getSymName(), ":", sequence.getSymName()));
      if (name == known.back() || name == device.getSymName())
        found.push_back({name.str(), device.getSymName().str(),
                         sequence.getSymName().str()});
    }
  if (found.size() != 1)
    return llvm::createStringError(
        cat("the ELF has no kernel '", name, "', only ", listed(known)));
  Kernel &kernel = found.front();
  kernel.places = std::max(argumentsOf(kernel), leastElfPlaces);
  pipeline->module().walk([&](mlir::Operation *op) {
    if (llvm::isa<aiex::ParameterOp, aiex::CreateScratchpadOp>(op))
      kernel.scratchpadBytes = mostScratchpadBytes;
  });
  return kernel;
}

} // namespace tileproof::npu

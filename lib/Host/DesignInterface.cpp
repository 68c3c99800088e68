#include "Host/DesignInterface.h"

#include "Dialect/IR/OpIds.h"
#include "Elaborate/Design.h"
#include "Host/Board.h"
#include "Support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace tileproof {
namespace {

constexpr std::array<std::pair<const char *, const char *>, 6> steps = {
    {{"configure_cores", "Cores"},
     {"configure_switchboxes", "Switches"},
     {"initialize_locks", "Locks"},
     {"configure_dmas", "Dmas"},
     {"configure_cascade", "Cascade"},
     {"start_cores", "Start"}}};

/// Gives each of a design's names its own identifier. One that is an identifier
/// already stays as it is.
class Identifiers {
public:
  explicit Identifiers(const Configuration &configuration) {
    for (const auto *buffers :
         {&configuration.buffers, &configuration.externals})
      for (const Buffer &buffer : *buffers)
        taken.insert(buffer.symbol);
    for (const auto &[id, lock] : configuration.locks)
      taken.insert(lock.symbol);
  }

  /// Empty if there is no name, or if this kind of thing has had it before.
  std::string of(char kind, const std::string &symbol) {
    if (!given.emplace(kind, symbol).second)
      return "";
    std::string name;
    for (char letter : symbol)
      name += llvm::isAlpha(letter) || letter == '_' ||
                      (llvm::isDigit(letter) && !name.empty())
                  ? std::string(1, letter)
                  : "_" + llvm::toHex(StringRef(&letter, 1));
    if (name != symbol)
      while (!taken.insert(name).second)
        name += '_';
    return name;
  }

private:
  std::set<std::string> taken;
  std::set<std::pair<char, std::string>> given;
};

/// By the position of the op that declares a buffer or a fifo.
std::map<OpId, Type> elementTypes(const Design &design) {
  std::map<OpId, Type> types;
  aie::DeviceOp device = design.device;
  for (Operation &op : device.getBodyRegion().getOps())
    op.getAttrDictionary().walk([&](MemRefType type) {
      types.try_emplace(idOf(&op), type.getElementType());
    });
  return types;
}

class Writer {
public:
  explicit Writer(const Design &design)
      : design(design), configuration(design.configuration),
        identifiers(configuration) {}

  std::string write();

private:
  template <typename... Parts>
  void add(const char *format, Parts &&...parts) {
    text += llvm::formatv(format, std::forward<Parts>(parts)...).str();
  }
  void addStep(const std::string &name, const std::string &arguments);
  void addExternals();
  void addBuffers();
  void addLocks();

  const Design &design;
  const Configuration &configuration;
  Identifiers identifiers;
  std::string text;
};

void Writer::addStep(const std::string &name, const std::string &arguments) {
  add("\nint mlir_aie_{0}(aie_libxaie_ctx_t *) {{\n"
      "  return tileproof::host::configure(tileproof::host::Step::{1});\n}\n",
      name, arguments);
}

void Writer::addExternals() {
  for (auto [i, buffer] : llvm::enumerate(configuration.externals)) {
    add("\nu64 tileproofExternal{0} = 0;\n", i);
    if (std::string name = identifiers.of('e', buffer.symbol); !name.empty())
      add("void mlir_aie_external_set_addr_{0}(aie_libxaie_ctx_t *, u64 "
          "pointer) {{\n"
          "  tileproofExternal{1} = tileproof::host::bind({1}, pointer);\n}\n",
          name, i);
  }
  std::set<int32_t> columns;
  for (const Instruction &instruction : configuration.setUp) {
    Coord tile = tileOf(*configuration.device, instruction.action);
    if (tile.row != 0)
      continue;
    if (columns.insert(tile.column).second)
      addStep(cat("configure_shimdma_", tile.column, 0),
              cat("ShimDma, ", tile.column));
    const auto *write = std::get_if<WriteDescriptor>(&instruction.action);
    std::optional<uint32_t> external =
        write ? externalOf(configuration, write->descriptor) : std::nullopt;
    if (!external)
      continue;
    if (std::string name = identifiers.of(
            'd', cat("myBuffer_", tile.column, "0_", write->number));
        !name.empty())
      add("u64 mlir_aie_external_get_addr_{0}() {{ return tileproofExternal{1} "
          "+ {2}; }\n",
          name, *external, HostAddress::offsetOf(write->descriptor.address));
  }
}

void Writer::addBuffers() {
  std::map<OpId, Type> types = elementTypes(design);
  DenseMap<uint32_t, Type> declared;
  for (auto [value, index] : design.buffers)
    declared[index] = cast<ShapedType>(value.getType()).getElementType();
  for (auto [i, buffer] : llvm::enumerate(configuration.buffers)) {
    std::string name = identifiers.of('b', buffer.symbol);
    if (name.empty())
      continue;
    add("\nconst int {0}_offset = {1};\n", name, buffer.address);
    Type type = declared.lookup_or(i, types[buffer.at]);
    if (!type || !(type.isInteger(32) || type.isF32()))
      continue;
    std::string place =
        cat(buffer.tile.column, ", ", buffer.tile.row,
            ", tileproof::host::element(", name, "_offset, index)");
    add("{0} mlir_aie_read_buffer_{1}(aie_libxaie_ctx_t *context, int index) "
        "{{\n"
        "  return tileproof::host::load<{0}>(context, {2});\n}\n"
        "int mlir_aie_write_buffer_{1}(aie_libxaie_ctx_t *, int index, {0} "
        "value) {{\n"
        "  return tileproof::host::store({2}, &value);\n}\n",
        type.isF32() ? "float" : "int32_t", name, place);
  }
}

void Writer::addLocks() {
  for (const auto &[id, lock] : configuration.locks) {
    std::string name = identifiers.of('l', lock.symbol);
    if (name.empty())
      continue;
    Coord tile = configuration.device->tileAt(id / lockIdsPerTile);
    text += '\n';
    for (bool acquires : {true, false})
      add("int mlir_aie_{0}_{1}(aie_libxaie_ctx_t *, int value, int "
          "microseconds) {{\n"
          "  return tileproof::host::useLock({2}, {3}, {4}, {5}, value, "
          "microseconds);\n}\n",
          acquires ? "acquire" : "release", name, acquires, tile.column,
          tile.row, id % lockIdsPerTile);
  }
}

std::string Writer::write() {
  for (auto [name, step] : steps)
    addStep(name, step);
  addExternals();
  addBuffers();
  addLocks();
  return text;
}

} // namespace

DesignInterface interfaceOf(const Design &design) {
  std::string_view device = design.configuration.device->name;
  std::string body = Writer(design).write();
  DesignInterface result;
  result.fingerprint = llvm::xxh3_64bits(cat(device, body));
  result.source =
      cat(interfaceHeading,
          "\n\n"
          "#include \"tileproof/design.h\"\n\n"
          "aie_libxaie_ctx_t *mlir_aie_init_libxaie() {\n"
          "  return tileproof::host::open(\"",
          device, "\", ", hex(result.fingerprint), "U);\n}\n", body);
  for (const auto &[id, lock] : design.configuration.locks)
    result.initialised.insert(id);
  for (auto [value, id] : design.locks)
    if (auto op = value.getDefiningOp<aie::LockOp>(); op && !op.getInit())
      result.initialised.erase(id);
  return result;
}

} // namespace tileproof

// One design, and all that can be found out about it. Link with -ltileproof.

#ifndef TILEPROOF_SESSION_H
#define TILEPROOF_SESSION_H

#include "tileproof/Device.h"

namespace tileproof {

/// What a host needs to know of a design. Names have no '@'.
struct DesignInfo {
  struct Argument {
    /// As MLIR spells them: "memref<4x16xbf16>" and "bf16".
    std::string type;
    std::string elementType;
    bool isScalar = false;
    /// -1 for a size that the type leaves open.
    std::vector<std::int64_t> shape;
    /// What the type says; 0 if it does not.
    std::uint64_t bytes = 0;
  };

  struct Sequence {
    std::string name;
    std::vector<Argument> arguments;
  };

  struct DeviceOp {
    std::string name;
    /// Such as "npu2".
    std::string target;
    std::vector<Sequence> sequences;
    std::vector<std::string> fifos;
    /// The external functions that it declares.
    std::vector<std::string> kernels;
  };

  std::vector<DeviceOp> devices;
  std::vector<std::string> parameters;
};

class Pipeline;

/// The design is read once, and each result is made once, when it is first
/// asked for. Any call may throw `UsageError`. A copy is the same Session, and
/// that serves one thread at a time; separate ones may be on separate threads.
class __attribute__((visibility("default"))) Session {
public:
  /// MLIR as text or bytecode, a build folder, or vISA. "-" is standard input.
  static Session open(const std::string &path, SessionOptions options = {});
  /// Kernels' sources are looked for beside `name`.
  static Session fromText(std::string_view text, const std::string &name,
                          SessionOptions options = {});

  /// The file that was taken, as findings name it.
  const std::string &name() const;
  /// Empty if the design cannot be read; `check` then says why.
  DesignInfo design();

  /// Finds faults, with no kernels and no data.
  Report check();
  /// The same findings, with the fixes that so much processor time finds.
  Report checkAndFix(double seconds = 2);
  /// Nothing unless the design can be followed to its end with no data.
  std::optional<Prediction> profile();
  /// For a fifo or a transfer, as --layout names it.
  ElementLayout layout(const std::string &name);
  /// The HTML page of --report, for a report of this Session.
  std::string page(const Report &report);

  /// Checks the design, and unless that finds an error, compiles its cores and
  /// kernels. The Device executes them in this process.
  Device load(LoadOptions options = {});

  /// For tileproof's own programs.
  Pipeline &internal() const { return *pipeline; }

private:
  explicit Session(std::shared_ptr<Pipeline> pipeline);

  std::shared_ptr<Pipeline> pipeline;
};

} // namespace tileproof

#endif

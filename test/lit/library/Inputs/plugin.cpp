#include <tileproof/Session.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#define REQUIRE(fact)                                                          \
  ((fact) ? void() : (std::printf("line %d: %s\n", __LINE__, #fact), std::exit(1)))

using namespace tileproof;
using Row = std::array<int, 4>;

namespace {

Report::Finding onlyError(const Report &report) {
  std::vector<Report::Finding> errors;
  for (const Report::Finding &finding : report.findings())
    if (finding.severity == Report::Severity::Error)
      errors.push_back(finding);
  REQUIRE(report.verdict() == Report::Verdict::Faulty && errors.size() == 1);
  return errors[0];
}

template <typename Call> bool isRefused(Call call) {
  try {
    call();
  } catch (const UsageError &) {
    return true;
  }
  return false;
}

struct Fixture {
  explicit Fixture(const char *path = "sums.mlir", LoadOptions options = {})
      : device(Session::open(path).load(options)) {
    device.bind(0, table.data(), sizeof table);
    device.bind(1, sums.data(), sizeof sums);
    device.bind(2, 0);
    device.bind(3, 4);
  }

  std::array<int, 8> table = {1, 2, 3, 4, 10, 20, 30, 40};
  Row sums = {};
  Device device;
};

void dispatchesTwice(const char *path) {
  Fixture test(path);
  REQUIRE(test.device.dispatch().findings().empty());
  REQUIRE((test.sums == Row{1, 2, 3, 4}));
  // Neither another scalar nor another buffer resets the kernel's sums.
  Row other = {};
  test.device.bind(1, other.data(), sizeof other);
  test.device.bind(2, 4);
  REQUIRE(test.device.dispatch().findings().empty());
  REQUIRE((other == Row{11, 22, 33, 44} && test.sums == Row{1, 2, 3, 4}));
}

void describesAndChecks() {
  SessionOptions options;
  options.scalars = {{2, 0}, {3, 4}};
  Session session = Session::open("sums.mlir", options);
  DesignInfo::DeviceOp device = session.design().devices.at(0);
  REQUIRE(device.target == "npu2" && device.kernels.at(0) == "accumulate");
  const auto &arguments = device.sequences.at(0).arguments;
  REQUIRE(arguments.at(0).bytes == 32 && arguments.at(2).isScalar);
  REQUIRE(session.check().verdict() == Report::Verdict::Ok);
  REQUIRE(session.profile().value().cycles > 0);

  Report::Finding fault = onlyError(Session::fromText("\n  aie.tiles", "a.mlir").check());
  REQUIRE(fault.rule == "syntax" && fault.at.line == 2 && fault.at.column == 3);
  REQUIRE(isRefused([] { Session::open("absent.mlir"); }));
}

void explainsAHang() {
  Fixture test;
  REQUIRE(test.device.dispatch().verdict() == Report::Verdict::Ok);
  std::array<int, 8> longer = {};
  test.device.bind(1, longer.data(), sizeof longer);
  test.device.bind(3, 8);
  Report::Finding hang = onlyError(test.device.dispatch());
  REQUIRE(hang.rule == "fifo-starved" && hang.ruleClass == "deadlock");
  REQUIRE(hang.at.line == 22 && !hang.notes.empty());
  REQUIRE(hang.message.find("@out") != std::string::npos);
  REQUIRE(test.device.state() == Device::State::Stopped);
  REQUIRE(test.device.waits().at(0).at.line == 22);
}

void staysWithinBuffers() {
  Fixture test;
  test.device.bind(1, test.sums.data(), 2 * sizeof(int));
  REQUIRE(onlyError(test.device.dispatch()).rule == "dma-out-of-bounds");
  REQUIRE((test.sums == Row{1, 2, 0, 0}));
  REQUIRE(isRefused([&] { test.device.bind(2, nullptr, 0); }));
  REQUIRE(isRefused([&] { test.device.bind(9, 1); }));
}

void showsItsInside() {
  struct Watcher : DeviceObserver {
    void transferEnded(const Transfer &transfer) override {
      if (transfer.name == "@in" && !transfer.sends && transfer.bytes == sizeof seen)
        std::copy_n(static_cast<const int *>(transfer.data), 4, seen.begin());
    }
    Row seen = {};
  } watcher;
  LoadOptions options;
  options.isTimed = true;
  Fixture test("sums.mlir", options);
  test.device.observe(watcher);
  test.device.dispatch();
  REQUIRE((watcher.seen == Row{1, 2, 3, 4}));
  REQUIRE(test.device.profile().cycles > 0);
  REQUIRE(test.device.read32({0, 2}, 49152) == 77);
  test.device.write32({0, 2}, 49152, 78);
  REQUIRE(test.device.read32({0, 2}, 49152) == 78);
  REQUIRE(isRefused([&] { test.device.read32({0, 40}, 0); }));
}

void survivesAKernel() {
  Fixture test;
  test.table[0] = -1;
  Report::Finding crash = onlyError(test.device.dispatch());
  REQUIRE(crash.rule == "core-crashed" && crash.at.line == 14);
}

std::vector<void (*)(int)> handlers() {
  std::vector<void (*)(int)> all;
  for (int signal = 1; signal < 32; ++signal) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    all.push_back(action.sa_handler);
  }
  return all;
}

} // namespace

extern "C" void useLibrary() {
  auto before = handlers();
  std::thread other([] {
    dispatchesTwice("sums.mlirbc");
    survivesAKernel();
    describesAndChecks();
  });
  dispatchesTwice("sums.mlir");
  survivesAKernel();
  explainsAHang();
  staysWithinBuffers();
  showsItsInside();
  other.join();
  REQUIRE(handlers() == before);
  std::puts("passed");
}

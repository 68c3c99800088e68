// A host for add.mlir. Its first argument names what it does.

#include <xrt/experimental/xrt_ext.h>
#include <xrt/experimental/xrt_kernel.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include <unistd.h>

constexpr auto toDevice = XCL_BO_SYNC_BO_TO_DEVICE;
constexpr auto fromDevice = XCL_BO_SYNC_BO_FROM_DEVICE;

xrt::device device(0);

xrt::bo filled(size_t words, int value) {
  xrt::bo buffer = xrt::ext::bo(device, words * sizeof(int));
  std::fill_n(buffer.map<int *>(), words, value);
  buffer.sync(toDevice);
  return buffer;
}

int wordOf(xrt::bo buffer, size_t index = 0) {
  buffer.sync(fromDevice);
  return buffer.map<int *>()[index];
}

xrt::hw_context fromXclbin() {
  return {device, device.register_xclbin(xrt::xclbin("final.xclbin"))};
}

xrt::hw_context context(device, xrt::elf("full.elf"));
xrt::ext::kernel once(context, "main:once");
xrt::ext::kernel some(context, "main:some");
xrt::bo in = filled(64, 100);
xrt::bo out = filled(64, 0);

void throws(const char *name, const std::function<void()> &misuse) {
  try {
    misuse();
    std::printf("%s passed\n", name);
  } catch (const std::exception &error) {
    std::printf("%s: %s\n", name, error.what());
  }
}

void flows(const char *path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  xrt::kernel plain(fromXclbin(), "MLIR_AIE");
  xrt::bo instructions(device, bytes.size(), XCL_BO_FLAGS_CACHEABLE, plain.group_id(1));
  instructions.write(bytes.data());
  instructions.sync(toDevice);
  int state = plain(3, instructions, bytes.size() / 4, in, out, 2).wait();
  std::printf("xclbin %d: %d %d\n", state, wordOf(out), wordOf(out, 32));
}

int main(int, char **arguments) {
  std::map<std::string, std::function<void()>> steps;
  steps["xclbin"] = [&] { flows(arguments[2]); };
  steps["state"] = [] {
    once(in, out).wait2();
    some(in, out, 2).wait2();
    std::printf("one context: %d %d\n", wordOf(out), wordOf(out, 32));
    xrt::ext::kernel fresh(fromXclbin(), xrt::module(xrt::elf("insts.elf")), "MLIR_AIE");
    fresh(3, 0, 0, in, out).wait2();
    std::printf("another: %d\n", wordOf(out));

    xrt::bo middle = xrt::ext::bo(device, 128);
    xrt::runlist list(context);
    for (auto [from, to] : {std::pair(in, middle), std::pair(middle, xrt::bo(out, 128, 128))}) {
      xrt::run next(once);
      next.set_arg(0, from);
      next.set_arg(1, to);
      list.add(next);
    }
    list.execute();
    list.wait();
    std::printf("list: %d %d\n", wordOf(out), wordOf(out, 32));
  };
  steps["hang"] = [] {
    xrt::run starved = some(in, out, 1);
    std::printf("state %d: %d %d\n", starved.wait(), wordOf(out), wordOf(out, 32));
    throws("wait2", [&] { starved.wait2(); });
    xrt::run behind = once(in, out);
    std::printf("afresh %d: %d\n", behind.wait(), wordOf(out));
    xrt::runlist list(context);
    list.add(starved);
    list.add(behind);
    list.execute();
    throws("list", [&] { list.wait(); });
    std::printf("behind %d\n", behind.state());
  };
  steps["unsynced-input"] = [] {
    in.map<int *>()[5] = 7;
    once(in, out).wait();
  };
  steps["unsynced-output"] = [] {
    out.map<int *>()[3] = 7;
    once(in, out).wait();
  };
  steps["unsynced-zeros"] = [] {
    xrt::bo fresh = xrt::ext::bo(device, 128);
    std::memset(fresh.map(), 0, 128);
    once(in, fresh).wait();
  };
  steps["unsynced-result"] = [] {
    int *result = out.map<int *>();
    once(in, out).wait();
    std::printf("%d\n", result[2]);
  };
  steps["unsynced-read"] = [] {
    int word = 0;
    once(in, out).wait();
    out.read(&word, sizeof word, 8);
  };
  steps["needs-no-sync"] = [] {
    xrt::bo fresh = xrt::ext::bo(device, 256);
    int *words = fresh.map<int *>();
    int seen = words[0];
    in.map<int *>()[40] = 7; // Past what is read.
    once(in, fresh).wait();
    once(in, fresh).wait();
    seen += words[40]; // Past what is written.
    once(in, fresh).wait();
    std::fill_n(words, 32, -1); // Over a result that nobody wants.
    fresh.sync(toDevice);
    once(fresh, out).wait();

    auto *own = static_cast<int *>(std::aligned_alloc(4096, 4096));
    std::fill_n(own, 32, 50);
    xrt::bo both = xrt::ext::bo(device, own, 128);
    both.sync(toDevice);
    once(both, both).wait();
    std::printf("%d %d %d\n", seen, wordOf(out), wordOf(both));
  };
  steps["early-sync"] = [] {
    xrt::run started = once(in, out);
    wordOf(out);
    started.wait();
  };
  steps["later-wait"] = [] {
    xrt::bo middle = filled(32, 0);
    xrt::run first = once(in, middle);
    once(middle, out).wait();
    xrt::run third = once(middle, in);
    std::printf("%d %d\n", wordOf(middle), wordOf(out));
    third.wait();
  };
  steps["short"] = [] { once(in, filled(16, 0)).wait(); };
  steps["short-window"] = [] { once(in, xrt::bo(out, 64, 0)).wait(); };
  steps["unset"] = [] { once(in).wait(); };
  steps["no-scalar"] = [] { std::printf("state %d\n", some(in, out).wait()); };
  steps["misuse"] = [] {
    char byte = 0;
    throws("device", [] { xrt::device(1); });
    throws("load", [] { device.load_xclbin("final.xclbin"); });
    throws("file", [] { xrt::xclbin("/etc/passwd"); });
    throws("name", [] { xrt::kernel(fromXclbin(), "OTHER"); });
    throws("flow", [] { xrt::kernel(context, "MLIR_AIE"); });
    throws("flags", [] { xrt::bo(device, 64, 0U, 0); });
    throws("page", [&] { xrt::ext::bo(device, in.map<char *>() + 4, 64); });
    throws("window", [] { xrt::bo(in, 256, 4); });
    throws("read", [&] { in.read(&byte, 1, 256); });
    throws("index", [] { xrt::run(once).set_arg(3, in); });
    throws("twice", [] { once(in, out).start(); });
    throws("scratchpad", [] { xrt::run(once).get_ctrl_scratchpad_bo(); });
  };
  steps["crash"] = [] {
    once(in, out).wait();
    *static_cast<volatile int *>(nullptr) = 0;
  };
  steps["interrupt"] = [] {
    std::printf("%d\n", getpid());
    std::fflush(stdout);
    kill(getppid(), SIGINT);
    pause();
  };
  steps["status"] = [] { std::exit(7); };
  steps.at(arguments[1])();
}

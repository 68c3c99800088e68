// Kernels, runs and run lists. A run is simulated within the call that starts
// it, so a wait only tells how it has ended.

#include "Host/XrtLibrary/States.h"

namespace xrt {

using Flow = npu::Command::Flow;

class run::command_error_impl {
public:
  ert_cmd_state state;
  std::string what;
};

class runlist::command_error_impl {
public:
  run failed;
  ert_cmd_state state;
  std::string what;
};

class runlist_impl {
public:
  explicit runlist_impl(hw_context context) : context(std::move(context)) {}
  runlist_impl(const runlist_impl &) = delete;
  ~runlist_impl() { clear(); }

  void clear() {
    for (const run &each : runs)
      each.get_handle()->isListed = false;
    runs.clear();
    failed = {};
  }

  void checkIdle() const {
    if (isPending)
      throw std::runtime_error(
          "the run list has been executed; wait for it first");
  }

  hw_context context;
  std::vector<run> runs;
  /// The first of the last execution that did not complete; may be empty.
  run failed;
  bool isPending = false;
};

namespace {

std::shared_ptr<kernel_impl> findKernel(const hw_context &context,
                                        const std::string &name, Flow flow) {
  xclbin image = context.get_xclbin();
  if (!image != (flow == Flow::FullElf))
    throw std::runtime_error(image ? "this context has an xclbin; make an "
                                     "xrt::kernel, or give a module"
                                   : "this context has a full ELF; make an "
                                     "xrt::ext::kernel, with no module");
  if (!image)
    return std::make_shared<kernel_impl>(context,
                                         simulator().findSequence(name), flow);
  // The name of an instance may follow.
  for (const npu::Kernel &each : stateOf(image).kernels)
    if (each.name == name.substr(0, name.find(':')))
      return std::make_shared<kernel_impl>(context, each, flow);
  refuse(std::errc::invalid_argument, stateOf(image).lacks("'" + name + "'"));
}

void checkIndex(const kernel_impl &kernel, int index) {
  if (index < 0 || static_cast<size_t>(index) >= kernel.arguments())
    throw std::out_of_range("the kernel " + kernel.described.name + " has " +
                            std::to_string(kernel.arguments()) +
                            " arguments, and no argument " +
                            std::to_string(index));
}

npu::Argument &argumentOf(const run &started, int index) {
  run_impl &state = stateOf(started);
  checkIndex(*state.started, index);
  return state.arguments[index];
}

} // namespace

kernel::kernel(const hw_context &context, const std::string &name)
    : shared(findKernel(context, name, Flow::Xclbin)) {}

kernel::kernel(const device &npu, const uuid &image, const std::string &name,
               cu_access_mode)
    : kernel(hw_context(npu, image), name) {}

ext::kernel::kernel(const hw_context &context, const module &instructions,
                    const std::string &name)
    : xrt::kernel(findKernel(context, name, Flow::Module)) {
  stateOf(instructions);
}

ext::kernel::kernel(const hw_context &context, const std::string &name)
    : xrt::kernel(findKernel(context, name, Flow::FullElf)) {}

kernel::~kernel() = default;

int kernel::group_id(int argument) const {
  constexpr unsigned slotShift = 16;
  const kernel_impl &state = stateOf(*this);
  checkIndex(state, argument);
  unsigned bank = state.flow != Flow::FullElf && argument == 1;
  return static_cast<int>(stateOf(state.context).slot << slotShift | bank);
}

std::string kernel::get_name() const { return stateOf(*this).described.name; }

xclbin kernel::get_xclbin() const {
  return stateOf(*this).context.get_xclbin();
}

void run_impl::execute() {
  hw_context_impl &context = stateOf(started->context);
  turn = {++std::atomic_ref(context.turn.number), context.turn.awaited};
  switch (context.array->run(
      {started->flow, started->described, arguments, scratchpad, turn})) {
  case npu::Outcome::Completed:
    state = ERT_CMD_STATE_COMPLETED;
    break;
  case npu::Outcome::TimedOut:
    state = ERT_CMD_STATE_TIMEOUT;
    break;
  case npu::Outcome::Refused:
    state = ERT_CMD_STATE_ERROR;
    break;
  }
}

std::string run_impl::failure() const {
  const char *name = "ERT_CMD_STATE_ERROR";
  if (state == ERT_CMD_STATE_TIMEOUT)
    name = "ERT_CMD_STATE_TIMEOUT";
  else if (state == ERT_CMD_STATE_ABORT)
    name = "ERT_CMD_STATE_ABORT";
  return "the run of " + started->described.name + " did not complete: " + name;
}

run::command_error::command_error(ert_cmd_state state, const std::string &what)
    : failure(std::make_shared<command_error_impl>(state, what)) {}

ert_cmd_state run::command_error::get_command_state() const {
  return failure->state;
}

const char *run::command_error::what() const noexcept {
  return failure->what.c_str();
}

run::run(const kernel &started) : shared(std::make_shared<run_impl>()) {
  const kernel_impl &state = stateOf(started);
  handle->started = started.get_handle();
  handle->arguments.resize(state.arguments());
  if (size_t bytes = state.described.scratchpadBytes)
    handle->scratchpad = {simulator().allocate(bytes, nullptr), 0, bytes};
}

run::~run() = default;

void run::set_arg_at_index(int index, const void *value, size_t bytes) {
  int64_t number = 0;
  std::memcpy(&number, value, std::min(bytes, sizeof number));
  argumentOf(*this, index) = {.number = bytes == sizeof(int32_t)
                                            ? static_cast<int32_t>(number)
                                            : number};
}

void run::set_arg_at_index(int index, const bo &buffer) {
  argumentOf(*this, index) = {.buffer = stateOf(buffer).window};
}

bo run::get_ctrl_scratchpad_bo() const {
  const npu::Window &scratchpad = stateOf(*this).scratchpad;
  if (!scratchpad.memory)
    throw std::runtime_error(
        "this run has no scratchpad: that needs a full ELF, "
        "and a design with scratchpad parameters");
  return bo(std::make_shared<bo_impl>(scratchpad, bo::flags::host_only, 0));
}

void run::start() {
  run_impl &state = stateOf(*this);
  if (state.isListed)
    throw std::runtime_error("this run is in a run list; execute the list");
  if (state.isPending.exchange(true))
    throw std::runtime_error("this run has been started; wait for it first");
  state.execute();
  if (!state.callbacks.empty()) {
    state.isPending = false;
    state.turn.await();
  }
  for (const auto &callback : state.callbacks)
    callback(state.state);
}

ert_cmd_state run::state() const {
  run_impl &state = stateOf(*this);
  state.isPending = false;
  state.turn.await();
  return state.state;
}

ert_cmd_state run::wait(const std::chrono::milliseconds &) const {
  return state();
}

std::cv_status run::wait2(const std::chrono::milliseconds &) const {
  if (ert_cmd_state end = state();
      end != ERT_CMD_STATE_COMPLETED && end != ERT_CMD_STATE_NEW)
    throw aie_error(end, handle->failure());
  return std::cv_status::no_timeout;
}

ert_cmd_state run::abort() { return state(); }

void run::add_callback(
    ert_cmd_state state,
    std::function<void(const void *, ert_cmd_state, void *)> call, void *data) {
  if (state != ERT_CMD_STATE_COMPLETED)
    refuse(std::errc::invalid_argument,
           "a callback must be for ERT_CMD_STATE_COMPLETED");
  stateOf(*this).callbacks.emplace_back(
      [call = std::move(call), key = handle.get(), data](ert_cmd_state end) {
        call(key, end, data);
      });
}

runlist::command_error::command_error(const run &failed, ert_cmd_state state,
                                      const std::string &what)
    : failure(std::make_shared<command_error_impl>(failed, state, what)) {}

run runlist::command_error::get_run() const { return failure->failed; }

ert_cmd_state runlist::command_error::get_command_state() const {
  return failure->state;
}

const char *runlist::command_error::what() const noexcept {
  return failure->what.c_str();
}

runlist::runlist(const hw_context &context)
    : shared(std::make_shared<runlist_impl>(context)) {}

runlist::~runlist() = default;

void runlist::add(const run &next) {
  runlist_impl &list = stateOf(*this);
  run_impl &added = stateOf(next);
  list.checkIdle();
  if (added.started->context != list.context)
    throw std::runtime_error(
        "this run belongs to another context than the run list");
  if (std::exchange(added.isListed, true))
    throw std::runtime_error("this run is in a run list already");
  list.runs.push_back(next);
}

void runlist::add(run &&next) { add(std::as_const(next)); }

void runlist::reset() {
  stateOf(*this).checkIdle();
  handle->clear();
}

void runlist::execute() {
  runlist_impl &list = stateOf(*this);
  list.checkIdle();
  list.isPending = !list.runs.empty();
  list.failed = {};
  for (const run &each : list.runs) {
    run_impl &next = stateOf(each);
    if (list.failed) {
      next.state = ERT_CMD_STATE_ABORT;
      continue;
    }
    next.execute();
    if (next.state != ERT_CMD_STATE_COMPLETED)
      list.failed = each;
  }
}

ert_cmd_state runlist::state() const {
  runlist_impl &list = stateOf(*this);
  list.isPending = false;
  for (const run &each : list.runs)
    stateOf(each).turn.await();
  return list.failed ? list.failed.state() : ERT_CMD_STATE_COMPLETED;
}

int runlist::poll() const { return state() != ERT_CMD_STATE_RUNNING; }

std::cv_status runlist::wait(const std::chrono::milliseconds &) const {
  if (ert_cmd_state end = state(); end != ERT_CMD_STATE_COMPLETED)
    throw aie_error(handle->failed, end, stateOf(handle->failed).failure());
  return std::cv_status::no_timeout;
}

} // namespace xrt

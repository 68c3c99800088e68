// A runtime sequence that can be started, and one start of it.

#ifndef TILEPROOF_XRT_XRT_KERNEL_H
#define TILEPROOF_XRT_XRT_KERNEL_H

#include <xrt/xrt_bo.h>

namespace xrt {

class kernel;
class kernel_impl;
class run_impl;

class TILEPROOF_XRT_PUBLIC run : public detail::shared<run_impl> {
public:
  class command_error_impl;

  /// What `wait2` throws for a run that has not completed.
  class command_error : public std::exception {
  public:
    command_error(ert_cmd_state state, const std::string &what);

    ert_cmd_state get_command_state() const;
    const char *what() const noexcept override;

  private:
    std::shared_ptr<command_error_impl> failure;
    /// A program that was built with XRT's headers copies two pointers.
    std::shared_ptr<void> second;
  };

  class aie_error : public command_error {
  public:
    using command_error::command_error;
  };

  TILEPROOF_XRT_VALUE(run);
  explicit run(const kernel &started);

  template <typename Value>
  void set_arg(int index, const Value &value) {
    if constexpr (std::is_base_of_v<bo, Value>)
      set_arg_at_index(index, value);
    else
      set_arg_at_index(index, &value, sizeof value);
  }
  void set_arg(int index, const void *value, std::size_t bytes) {
    set_arg_at_index(index, value, bytes);
  }
  /// The words that scratchpad parameters are read from.
  bo get_ctrl_scratchpad_bo() const;

  /// It cannot start again until a wait, or `state`, has seen its end.
  void start();
  /// Sets the arguments from the first on, and starts.
  template <typename... Values>
  void operator()(const Values &...values) {
    [[maybe_unused]] int index = 0;
    (set_arg(index++, values), ...);
    start();
  }

  ert_cmd_state state() const;
  ert_cmd_state wait(const std::chrono::milliseconds &limit = {}) const;
  ert_cmd_state wait(unsigned limit) const {
    return wait(std::chrono::milliseconds(limit));
  }
  std::cv_status wait2(const std::chrono::milliseconds &limit) const;
  void wait2() const { wait2(std::chrono::milliseconds(0)); }
  ert_cmd_state abort();

  /// It is called at the end of each later run.
  void
  add_callback(ert_cmd_state state,
               std::function<void(const void *, ert_cmd_state, void *)> call,
               void *data);

private:
  void set_arg_at_index(int index, const void *value, std::size_t bytes);
  void set_arg_at_index(int index, const bo &buffer);
};

class TILEPROOF_XRT_PUBLIC kernel : public detail::shared<kernel_impl> {
public:
  enum class cu_access_mode : std::uint8_t {
    exclusive = 0,
    shared = 1,
    none = 2
  };

  TILEPROOF_XRT_VALUE(kernel);
  kernel(const hw_context &context, const std::string &name);
  /// It makes a context of its own.
  kernel(const device &npu, const uuid &image, const std::string &name,
         cu_access_mode mode = cu_access_mode::shared);

  template <typename... Values>
  run operator()(const Values &...values) {
    run started(*this);
    started(values...);
    return started;
  }

  /// The group for a buffer that will be this argument.
  int group_id(int argument) const;
  std::string get_name() const;
  xclbin get_xclbin() const;
};

} // namespace xrt

#endif

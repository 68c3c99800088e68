// Runs that are started together, and run in their order.

#ifndef TILEPROOF_XRT_EXPERIMENTAL_XRT_KERNEL_H
#define TILEPROOF_XRT_EXPERIMENTAL_XRT_KERNEL_H

#include <xrt/xrt_kernel.h>

namespace xrt {

class runlist_impl;

class TILEPROOF_XRT_PUBLIC runlist : public detail::shared<runlist_impl> {
public:
  class command_error_impl;

  /// What `wait` throws for the first run that has not completed.
  class command_error : public std::exception {
  public:
    command_error(const run &failed, ert_cmd_state state,
                  const std::string &what);

    run get_run() const;
    ert_cmd_state get_command_state() const;
    const char *what() const noexcept override;

  private:
    std::shared_ptr<command_error_impl> failure;
  };

  class aie_error : public command_error {
  public:
    using command_error::command_error;
  };

  TILEPROOF_XRT_VALUE(runlist);
  explicit runlist(const hw_context &context);

  void add(const run &next);
  void add(run &&next);
  /// Removes all the runs.
  void reset();

  void execute();
  std::cv_status wait(const std::chrono::milliseconds &limit) const;
  void wait() const { wait(std::chrono::milliseconds(0)); }
  ert_cmd_state state() const;
  /// Not 0 once the runs have ended.
  int poll() const;
};

} // namespace xrt

#endif

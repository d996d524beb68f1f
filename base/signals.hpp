// Stopping in good order.
#pragma once

#include <atomic>

namespace abax {

// While it lives, the first Ctrl-C, `kill` or hang-up only raises a flag. A second is obeyed at
// once.
class StopOnSignal {
 public:
  StopOnSignal();
  StopOnSignal(const StopOnSignal&) = delete;
  StopOnSignal& operator=(const StopOnSignal&) = delete;
  ~StopOnSignal();

  static const std::atomic<bool>* flag();
  // What a shell reports for the signal that raised the flag: 130 for Ctrl-C.
  static int exit_status();
};

// From now on Ctrl-C, `kill` and a hang-up leave no half-written file. For a program's `main`.
void end_cleanly_on_signals();
// Whether that was called. Such a program can be stopped in any wait.
bool ends_on_signals();

// Makes a limit on file size fail the write, as a full disk does, and not kill the program.
void survive_file_size_limit();

}  // namespace abax

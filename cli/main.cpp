#include <cstdio>

#include "abax/base/signals.hpp"
#include "abax/cli/commands.hpp"

int main(int argc, char** argv) {
  try {
    abax::survive_file_size_limit();
    abax::end_cleanly_on_signals();
    const int status = abax::cli::obey(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw abax::Error("cannot write to standard output");
    return status;
  } catch (const abax::Interrupted&) {
    return abax::StopOnSignal::exit_status();
  } catch (const abax::Error& fault) {
    std::fprintf(stderr, "%s%s\n", fault.location().file ? "" : "abax: ", fault.what());
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "abax: error: %s\n", fault.what());
  }
  return abax::cli::bad_input;
}

#include <cstdio>

#include "abax/base/signals.hpp"
#include "abax/cli/commands.hpp"

namespace abax::cli {
namespace {

constexpr int bad_input = 1;

void add_commands(Command& abax) {
  abax.footer("Try `abax match pessoi --agent greedy --games 1000`, or `abax COMMAND --help`.");
  for (const auto add : {add_list,    add_check,   add_describe, add_new,     add_show,  add_why,
                         add_diff,    add_solve,   add_reach,    add_replay,  add_perft, add_match,
                         add_compare, add_learn,   add_bench,    add_compile, add_demo,  add_study,
                         add_serve,   add_publish, add_play,     add_ugi}) {
    add(abax);
  }
}

int run(int argc, char** argv) {
  survive_file_size_limit();
  end_cleanly_on_signals();
  const int status = Command::run(argc, argv, add_commands);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace abax::cli

int main(int argc, char** argv) {
  try {
    return abax::cli::run(argc, argv);
  } catch (const abax::Interrupted&) {
    return abax::StopOnSignal::exit_status();
  } catch (const abax::Error& fault) {
    std::fprintf(stderr, "%s%s\n", fault.location().file ? "" : "abax: ", fault.what());
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "abax: error: %s\n", fault.what());
  }
  return abax::cli::bad_input;
}

#include "abax/cli/command.hpp"

namespace abax::cli {

void add_play_commands(Commands& /*commands*/) {}

}  // namespace abax::cli

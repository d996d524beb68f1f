#include "abax/cli/command.hpp"

namespace abax::cli {

void add_study_commands(Commands& /*commands*/) {}

}  // namespace abax::cli

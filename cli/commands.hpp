// Each of these declares one command. It is defined in that command's file.
#pragma once

#include "abax/cli/command.hpp"

namespace abax::cli {

void add_list(Command& abax);
void add_check(Command& abax);
void add_describe(Command& abax);
void add_new(Command& abax);
void add_show(Command& abax);
void add_why(Command& abax);
void add_diff(Command& abax);
void add_solve(Command& abax);
void add_reach(Command& abax);
void add_replay(Command& abax);
void add_perft(Command& abax);
void add_match(Command& abax);
void add_compare(Command& abax);
void add_learn(Command& abax);
void add_bench(Command& abax);
void add_compile(Command& abax);
void add_demo(Command& abax);
void add_study(Command& abax);
void add_serve(Command& abax);
void add_publish(Command& abax);
void add_play(Command& abax);
void add_ugi(Command& abax);

}  // namespace abax::cli

// Where the shipped games and the rule library are.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace abax {

// The folder that holds games/: `ABAX_DATA`, else share/abax near the program, else the checkout.
const std::filesystem::path& data_folder();

std::filesystem::path shipped_game(const std::string& name);
std::filesystem::path shipped_library(const std::string& name);
std::filesystem::path shipped_study(const std::string& name);
std::vector<std::string> shipped_games();
std::vector<std::string> shipped_libraries();
std::vector<std::string> shipped_studies();

// The shipped game that has this name or alias, or nothing.
std::string shipped_name(const std::string& name);
// The file that a path, or a shipped game's name or alias, stands for.
std::filesystem::path find_game(const std::string& reference);

}  // namespace abax

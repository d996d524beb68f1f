// What the operating system says about this program.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace abax {

// Empty if the variable is not set.
std::string environment(const char* name);

// Each is empty where it cannot be found. The second is the shared library or Python module that
// holds Abax, if one does.
std::filesystem::path program_path();
std::filesystem::path library_path();

// The first is the one that a shell would run.
std::vector<std::filesystem::path> programs_called(const std::string& name);

// Whether the file system there is known to be one that no other machine shares.
bool is_on_own_disk(const std::filesystem::path& path);

bool is_terminal(std::FILE* stream);

// How many processors this program's control groups let it keep busy, if they set a limit.
std::optional<int> processor_quota(const std::filesystem::path& root = "/");

// The make of this machine's processor, and all the instructions that it has.
std::string processor_model(const std::filesystem::path& root = "/");

// Of this program, and of its children that have exited.
double processor_seconds();

}  // namespace abax

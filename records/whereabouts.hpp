// Records are passed on, so they do not say where their author keeps files: a path often holds a
// person's name. The author's own cache remembers it instead.
#pragma once

#include <filesystem>
#include <string>

namespace abax {

// Whether a record may hold this path. `typed` is the game as its user named it.
bool is_discreet(const std::filesystem::path& path, const std::filesystem::path& typed);

// An agent or a message, with each absolute path cut to its file's name.
std::string without_folders(std::string text);

// Neither fails: a game that is not remembered is looked for beside its records.
void remember_game(const std::filesystem::path& file, const std::string& digest);
// Empty if no file of this name has had these rules.
std::string remembered_game(const std::filesystem::path& name, const std::string& digest);

}  // namespace abax

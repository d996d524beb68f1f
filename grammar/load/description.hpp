// A game's files gathered into one: libraries loaded, parents extended, amendments made.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "abax/grammar/load/declarations.hpp"

namespace abax {

// `evaluation_files` are libraries of evaluations, which see the game's names.
std::shared_ptr<const Description> describe(SourceFile file,
                                            const std::vector<std::string>& evaluation_files = {});

// Rule files by name, so that a game can be loaded where its files are not. A shipped file is
// `<shipped>/NAME.game` or `<shipped>/lib/grid.rules`, wherever Abax is installed.
using Texts = std::map<std::string, std::string>;

// The name in `Texts` of a path that starts from `folder` or from the shipped games.
std::string stored_name(const std::filesystem::path& path, const std::filesystem::path& folder);
// `texts` with every shipped game and library that they lack.
Texts with_shipped(Texts texts);
// Every file that a description was made from.
Texts texts_of(const Description& description, const std::filesystem::path& folder);
// The game in `texts` that is called `name`, without reading the disk.
std::shared_ptr<const Description> describe(const Texts& texts, const std::string& name,
                                            const std::vector<std::string>& evaluation_files = {});
// The game whose own file is already parsed. Its other files are `texts`, or else on the disk.
std::shared_ptr<const Description> describe(Syntax file, const Texts* texts,
                                            const std::vector<std::string>& evaluation_files = {});

// The shipped library that declares `name`, or nothing.
std::string library_declaring(const std::string& name);

}  // namespace abax

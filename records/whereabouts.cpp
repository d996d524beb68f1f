#include "abax/records/whereabouts.hpp"

#include <algorithm>

#include "abax/base/cache.hpp"
#include "abax/base/key.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"

namespace abax {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t folders_named(const fs::path& path) {
  return std::ranges::count_if(path.parent_path(),
                               [](const fs::path& part) { return part != "." && part != ".."; });
}

}  // namespace

bool is_discreet(const fs::path& path, const fs::path& typed) {
  const fs::path home = (fs::path(environment("HOME")) / "").parent_path().filename();
  const auto is_personal = [&](const fs::path& part) {
    return part == home || part == environment("USER") || part == environment("LOGNAME");
  };
  // Folders below the working one are the user's project. Of any others, one is allowed.
  const bool within = typed.is_relative() && !typed.empty() && *typed.begin() != "..";
  return path.is_relative() && std::ranges::none_of(path.parent_path(), is_personal) &&
         folders_named(path) <= std::max<std::ptrdiff_t>(within ? folders_named(typed) : 0, 1);
}

std::string without_folders(std::string text) {
  constexpr std::string_view leads = " =@`'\"";
  for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    std::size_t start = at;
    if (at >= 2 && text.compare(at - 2, 2, "..") == 0) start -= 2;
    if (start > 0 && leads.find(text[start - 1]) == std::string_view::npos) continue;
    // A folder's name may have spaces.
    const std::size_t end = std::min(
        {text.find_first_of(",=`'\"", at), text.find(" /", at), text.find(" -", at), text.size()});
    text.erase(start, text.rfind('/', end - 1) + 1 - start);
    at = start;
  }
  return text;
}

void remember_game(const fs::path& file, const std::string& digest) {
  if (remembered_game(file, digest) == file) return;
  DiskCache("games", ".path").write(digest_of(file.filename().string(), digest), file);
}

std::string remembered_game(const fs::path& name, const std::string& digest) {
  return DiskCache("games", ".path").read(digest_of(name.filename().string(), digest));
}

}  // namespace abax

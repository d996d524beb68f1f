// A build step: prints the shipped games' kernels, to be compiled into the program for users who
// have no compiler. Usage: abax_bake FOLDER GAME...
#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "abax/base/key.hpp"
#include "abax/compiler/compilation.hpp"

namespace {

// An unchanged file keeps its date, so that it is not compiled again.
void write_if_changed(const std::filesystem::path& path, const std::string& text) {
  std::ostringstream old;
  old << std::ifstream(path).rdbuf();
  if (old.str() == text) return;
  if (!(std::ofstream(path) << text << std::flush))
    throw abax::Error("cannot write " + path.string());
}

void bake(const std::filesystem::path& folder, const std::vector<std::string>& games) {
  std::string declarations, look_ups;
  for (const std::string& game : games) {
    const std::string source =
        abax::compiler::Compilation(std::make_shared<abax::Rules>(abax::load_rules(game)))
            .source()
            .text;
    const std::string symbol = fmt::format("abax_kernel_{}", abax::digest(game));
    write_if_changed(folder / (game + ".cpp"),
                     fmt::format("#define ABAX_KERNEL {}\n{}", symbol, source));
    declarations += fmt::format("extern \"C\" const abax::kernel::Kernel {};\n", symbol);
    look_ups += fmt::format("  if (digest == \"{}\") return &{};\n", abax::digest(source), symbol);
  }
  write_if_changed(folder / "index.cc",
                   fmt::format("#include \"abax/compiler/backends/cpp/built_in.hpp\"\n\n{}\n"
                               "const abax::kernel::Kernel* abax::compiler::built_in_kernel("
                               "std::string_view digest) {{\n{}  return nullptr;\n}}\n",
                               declarations, look_ups));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw abax::Error("usage: abax_bake FOLDER GAME...");
    bake(argv[1], {argv + 2, argv + argc});
    return 0;
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 1;
  }
}

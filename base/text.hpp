// Text as people save it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "abax/base/diagnostic.hpp"

namespace abax {

constexpr std::size_t largest_source = std::size_t{256} * 1024;

// UTF-8, UTF-16 or Latin-1, with or without a BOM and with any line ends, as UTF-8 with line feeds.
// Throws an `Error` for a file that is not text.
SourceFile decoded(std::string path, std::string_view bytes);

SourceFile read_source(const std::filesystem::path& path);

// Valid, and without a null.
bool is_utf8(std::string_view bytes);
// Whether it has a control character that no editor writes.
bool is_binary(std::string_view text);
inline constexpr const char* binary_refusal =
    "this is not a text file; save it as plain text in UTF-8, UTF-16 or Latin-1";

// The bytes of the first character of UTF-8 text. A byte that begins none stands alone.
std::string_view first_character(std::string_view text);
std::size_t character_count(std::string_view text);
// Of the first character: U+FFFD if there is none.
char32_t code_point(std::string_view text);

// Names ignore the case of A to Z.
std::string lowercase(std::string_view text);

std::optional<std::int64_t> whole_number(std::string_view text);

// "1,234,567"
std::string with_commas(std::uint64_t number);
// "1,234 games", "1 game"
std::string counted(std::uint64_t count, const std::string& thing);

}  // namespace abax

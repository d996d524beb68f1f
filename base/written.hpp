// Whether a file is still what Abax wrote. A note of each output is kept in the user's cache.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace abax {

// Of a file's bytes: quick, and alike only on machines of one kind. Empty if it cannot be read.
std::string checksum_of(const std::filesystem::path& file);
// Changes whenever the path comes to lead to other bytes, and costs no reading.
std::string stamp_of(const std::filesystem::path& file);

// Neither fails, where there is no cache.
void note_as_written(const std::filesystem::path& file);
void forget_as_written(const std::filesystem::path& file);

enum class SinceWritten : std::uint8_t { untouched, changed, unknown };
SinceWritten since_written(const std::filesystem::path& file);

}  // namespace abax

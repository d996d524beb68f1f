// The binary format of WebAssembly, as far as kernels need it.
#pragma once

#include <cstdint>
#include <string>

namespace abax::compiler::wasm {

// Instructions, and the types of values. All are on 64 bits, but for those that end in 32.
// clang-format off
enum class Code : std::uint8_t {
  unreachable = 0x00, block = 0x02, loop = 0x03, when = 0x04, end = 0x0b, branch = 0x0c,
  branch_if = 0x0d, give = 0x0f, call = 0x10, drop = 0x1a, select = 0x1b, get = 0x20, set = 0x21,
  tee = 0x22, load = 0x29, store = 0x37, no_result = 0x40, constant32 = 0x41, constant = 0x42,
  is_zero32 = 0x45, is_zero = 0x50, equal = 0x51, unequal = 0x52, less = 0x53, function = 0x60,
  add32 = 0x6a, divide32 = 0x6e, shift_left32 = 0x74, leading_zeros = 0x79, trailing_zeros = 0x7a,
  count = 0x7b, add = 0x7c, subtract = 0x7d, multiply = 0x7e, divide = 0x80, bit_and = 0x83,
  bit_or = 0x84, bit_xor = 0x85, shift_left = 0x86, shift_right = 0x88, rotate_right = 0x8a,
  narrow = 0xa7, widen = 0xad, word_type = 0x7e, address_type = 0x7f,
};
// clang-format on

struct Bytes {
  std::string text;

  Bytes& operator<<(Code code) {
    text += static_cast<char>(code);
    return *this;
  }
  // A count or an index, in LEB128.
  Bytes& operator<<(std::size_t number) {
    for (; number >= 0x80; number >>= 7) text += static_cast<char>(number | 0x80);
    text += static_cast<char>(number);
    return *this;
  }
  // After its length, as names, sections and bodies are.
  Bytes& operator<<(const std::string& part) {
    *this << part.size();
    text += part;
    return *this;
  }
  // Signed, as constants are.
  Bytes& constant(Code width, std::int64_t number) {
    *this << width;
    for (; number < -0x40 || number >= 0x40; number >>= 7) text += static_cast<char>(number | 0x80);
    text += static_cast<char>(number & 0x7f);
    return *this;
  }
};

}  // namespace abax::compiler::wasm

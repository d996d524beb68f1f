// The words of a list of moves, without its comments and variations.
#pragma once

#include <cstdint>
#include <string>

#include "abax/base/text_input.hpp"

namespace abax {

// A whole game may be written without a space.
constexpr std::size_t longest_word = 4096;

struct Token {
  enum class Kind : std::uint8_t {
    word,
    number,   // of a move, without its dots
    tag,      // `[Name "value"]`, as the name, a colon and the value
    bracket,  // whatever else stands in square brackets
    setup,    // a position between slashes
    line_end,
    fault,  // its text is the cause
    end,
  };

  Kind kind = Kind::end;
  std::string text = {};
  TextPlace at = {};
  bool after_comma = false;
};

// What a semicolon does.
enum class Semicolon : bool { separates, starts_comment };

Token next_token(TextInput& input, Semicolon semicolon = Semicolon::separates);

// Whether the text starts like `[Name "`.
bool starts_with_tag(std::string_view text);

// The position in `[FEN "..."]` or `FEN "..."`, and any other text as it is.
std::string untagged(const std::string& position);

bool is_digit(int byte);
bool all_digits(std::string_view text);

// Whether the word is `*` or a match score such as `1-0`, which no file means as a move.
bool is_result(std::string_view word);
// "resignation", "timeout" or "forfeit" for a word such as `resigns`. Otherwise nothing.
std::string loss_named(std::string_view word);
// "first", "second" or "draw" for a score such as `1-0`, `1/2-1/2` or `40-24`. Otherwise nothing.
std::string winner_by_score(std::string_view word);

}  // namespace abax

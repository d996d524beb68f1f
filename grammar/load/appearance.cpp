#include "abax/grammar/load/appearance.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace abax {
namespace {

// A look is for pieces, and a place for state.
Tag subject_of(const Syntax& show) {
  return show.parts.back().tag == Tag::symbol ? Tag::piece : Tag::state;
}

// Text stands for a part of a piece's name or, if it is one letter, for that letter.
bool is_about(const Syntax& show, const Syntax& declaration) {
  const auto subjects = std::span(show.parts).first(show.parts.size() - 1);
  const auto has = [&](const Syntax* word) {
    return std::ranges::any_of(subjects, [&](const Syntax& subject) {
      return subject.tag == word->tag ? subject.text == word->text
                                      : subject.tag == Tag::text && subject.text.size() > 1 &&
                                            word->text.find(subject.text) != std::string::npos;
    });
  };
  return declaration.tag == subject_of(show) &&
         (std::ranges::any_of(declaration.all(Tag::name), has) ||
          (declaration.tag == Tag::piece && std::ranges::all_of(declaration.all(Tag::text), has)));
}

}  // namespace

std::string shown_as(const Description& game, const Syntax& declaration) {
  for (const Syntax* show : game.all(Tag::show)) {
    if (is_about(*show, declaration)) return show->parts.back().text;
  }
  return "";
}

void check_show(const Description& game, const Syntax& statement) {
  const Scope& scope = game.scopes.front();
  for (const Syntax* name : statement.all(Tag::name)) {
    const Syntax* found = scope.find(name->text);
    const bool of_piece = subject_of(statement) == Tag::piece;
    if (found != nullptr && found->tag == subject_of(statement) &&
        (of_piece || found->find(Tag::each_side)))
      continue;
    throw Error(name->at, fmt::format("`{}` is no {}{}", name->text,
                                      of_piece ? "kind of piece" : "state that each side has",
                                      found ? "" : suggestion(name->text, scope.visible_names())));
  }
}

}  // namespace abax

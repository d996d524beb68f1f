// The routes that help to write a game.
#include <fmt/ranges.h>

#include "abax/base/text.hpp"
#include "abax/grammar/elaborate/builtins.hpp"
#include "abax/grammar/load/catalogue.hpp"
#include "abax/grammar/load/description.hpp"
#include "abax/grammar/notation.hpp"
#include "abax/web/server/routes.hpp"

namespace abax::web {
namespace {

// What stands between the quotes of a `says`.
std::string sentence_of(const Syntax& statement) {
  const Syntax* says = statement.find(Tag::says);
  if (says == nullptr) return "";
  std::vector<std::string> lines;
  for (const Syntax& line : says->parts) {
    if (line.tag != Tag::sentence) break;
    lines.push_back(line.at.file->text.substr(line.at.offset, line.length));
  }
  return fmt::to_string(fmt::join(lines, " "));
}

// The comment on the lines just above.
std::string comment_on(const Syntax& statement) {
  std::string_view above = std::string_view(statement.at.file->text).substr(0, statement.at.offset);
  std::string comment;
  while (above.ends_with('\n')) {
    above.remove_suffix(1);
    const std::string_view line = above.substr(above.rfind('\n') + 1);
    if (!line.starts_with("# ")) break;
    comment.insert(0, fmt::format("{}{}", line.substr(2), comment.empty() ? "" : " "));
    above.remove_suffix(line.size());
  }
  return comment;
}

void add_words(Json& words, const Syntax& file, const std::string& library) {
  for (const Syntax& statement : file.parts) {
    std::vector<const Syntax*> names = declared_names(statement);
    if (statement.tag == Tag::option || statement.tag == Tag::source) names = {&statement[0]};
    for (const Syntax* name : names) {
      const std::string wording = statement.wording();
      words.push_back(
          {{"name", name->text},
           {"library", library.empty() ? Json() : Json(library)},
           {"written",
            statement.tag == Tag::action ? wording.substr(0, wording.find(')') + 1) : wording},
           {"sentence", sentence_of(statement)},
           {"comment", comment_on(statement)}});
    }
  }
}

Json shipped_words() {
  Json words = Json::array();
  for (const std::string& library : shipped_libraries()) {
    add_words(words, parse(std::make_shared<SourceFile>(read_source(shipped_library(library)))),
              library);
  }
  for (const Builtin& word : builtins()) {
    words.push_back({{"name", word.name()},
                     {"library", nullptr},
                     {"written", word.signature},
                     {"sentence", ""},
                     {"comment", word.help}});
  }
  return words;
}

struct WordsRoute {
  GameSpec spec;

  void declare(Fields& fields) { fields.game(spec).required(false); }

  void run(Front& front) const {
    static const Json shipped = shipped_words();
    Json words = Json::array();
    if (spec.in_memory) {
      const Game game = front.load(spec, Use::rules);
      for (const Syntax& file : game.rules().description->files) {
        if (!file.at.file->shipped_library) add_words(words, file, "");
      }
    }
    words.insert(words.end(), shipped.begin(), shipped.end());
    front.answer({{"words", words},
                  {"libraries", shipped_libraries()},
                  {"keywords", keywords().all},
                  {"statements", keywords().statements},
                  {"naming", keywords().naming}});
  }
};

struct SourceRoute {
  GameSpec spec;
  std::string library;

  void declare(Fields& fields) { fields.game(spec).required(false).text("library", library); }

  void run(Front& front) const {
    if (spec.in_memory) return front.answer({{"text", spec.own_file().text}});
    if (std::ranges::count(shipped_libraries(), library) == 0)
      throw Error("there is no such library");
    front.answer({{"text", read_source(shipped_library(library)).text}});
  }
};

// Counters as they were found. Each is of the first kind that its side can have.
struct ArrangeRoute {
  GameSpec spec;
  Settings sides;  // by cell, from 0

  void declare(Fields& fields) { fields.game(spec).settings("sides", sides); }

  void run(Front& front) const {
    const Game game = front.load(spec, Use::rules);
    const Rules& rules = game.rules();
    std::vector<Piece> pieces(rules.board.size());
    for (const auto& [name, number] : sides) {
      const auto seat = static_cast<std::size_t>(whole_number(number).value_or(-1));
      const auto has_it = [&](const PieceKind& kind) {
        return seat < rules.players() && kind.owner.value_or(player_at(seat)) == player_at(seat);
      };
      const auto kind = std::ranges::find_if(rules.kinds, has_it);
      if (kind == rules.kinds.end())
        throw Error("the counter on " + printable(name) + " is of no side that has pieces");
      const Cell cell = read_move(rules, name).to();
      if (cell == Cell::none) throw Error("there is no cell " + printable(name));
      pieces[index_of(cell)] = rules.piece(kind - rules.kinds.begin(), player_at(seat));
    }
    front.answer({{"board", board_text(rules, pieces)}});
  }
};

}  // namespace

void prepare_arrange(Fields& fields) { api::prepare<ArrangeRoute>(fields); }
void prepare_words(Fields& fields) { api::prepare<WordsRoute>(fields); }
void prepare_source(Fields& fields) { api::prepare<SourceRoute>(fields); }

}  // namespace abax::web

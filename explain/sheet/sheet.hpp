// What a rule sheet says, whatever it is written in. All its text is plain.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "abax/explain/diagram/diagram.hpp"

namespace abax::sheet {

struct Paragraph {
  std::string text;
  std::string label = {};  // a rule's name, by which the evidence table refers to it
  int depth = 0;           // 1 for an item of a list, 2 for an item under that
  std::optional<std::size_t> clause = {};  // that it tells
};

// Positions side by side.
struct Pictures {
  struct Picture {
    std::string caption;
    Position position;
    FigureNotes notes = {};
  };

  std::shared_ptr<const Rules> rules;
  std::vector<Picture> pictures;
};

// The first row is the heading.
using Table = std::vector<std::vector<std::string>>;

struct Section {
  std::string heading;
  int level = 1;  // 2 for a part of the section before
  std::vector<std::variant<Paragraph, Pictures, Table>> blocks = {};
};

struct Sheet {
  std::string title, about;
  std::vector<Section> sections;
};

std::string markdown(const Sheet& sheet);
// A page that needs no other file.
std::string html(const Sheet& sheet);

}  // namespace abax::sheet

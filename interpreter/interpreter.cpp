#include "abax/interpreter/interpreter.hpp"

#include <algorithm>
#include <cstring>

#include "abax/interpreter/referee.hpp"

namespace abax {
namespace {

constexpr std::size_t variable_words = sizeof(std::array<Stored, 2>) / sizeof(std::uint64_t);
constexpr std::uint8_t no_die = 255;

// A state's words are the turn, the count of occurrences, the pieces, the variables and the dice.
class Interpreter final : public Engine {
 public:
  explicit Interpreter(std::shared_ptr<const Rules> rules)
      : rules_(std::move(rules)),
        referee_(*rules_),
        captures_are_final_(rules_->captures_are_final()),
        piece_bytes_(rules_->board.size() * sizeof(Piece)),
        piece_words_((piece_bytes_ + 7) / 8) {}

  State start() const override { return load(referee_.start()); }

  State load(const Position& position) const override {
    Position settled = position;
    referee_.settle(settled);
    State state;
    store(settled, state);
    return state;
  }

  Position position(const State& state) const override {
    Position position = rules_->blank_position();
    position.turn = state.turn();
    std::memcpy(static_cast<void*>(position.pieces.data()), &state.words[2], piece_bytes_);
    const std::uint64_t* word = state.words.data() + 2 + piece_words_;
    for (auto& sides : position.variables) {
      std::memcpy(static_cast<void*>(&sides), word, sizeof sides);
      word += variable_words;
    }
    position.dice.assign(word, state.words.data() + state.words.size());
    std::erase(position.dice, no_die);
    return position;
  }

  Outcome outcome(const State& state) const override {
    const auto occurrences = static_cast<std::int64_t>(state.words[1]);
    const auto [ending, winner] = referee_of(state).ending(position(state), occurrences);
    return ending != nullptr ? Outcome{win_for(winner), ending->reason} : Outcome{};
  }

  void offered_moves(const State& state, Moves& moves) const override {
    referee_of(state).offered_moves(position(state), moves);
  }

  int apply(const State& state, Move move, State& next) const override {
    Position played = position(state);
    const int captures = referee_of(state).play(played, move);
    if (move.is_throw()) {  // which makes no new position for a repetition rule
      next = state;
      std::ranges::copy(played.dice, next.words.end() - rules_->most_dice);
      return 0;
    }
    next.history = state.history;
    if (captures > 0 && captures_are_final_) next.history.clear();
    store(played, next);
    return captures;
  }

  int evaluate(const State& state, Evaluation evaluation, Move move) const override {
    const Scene scene{position(state), move.from(), move.to()};
    const Expr e = rules_->evaluations[static_cast<std::size_t>(evaluation)].value;
    return static_cast<int>(Evaluator(rules_->expressions, scene).number(e));
  }

  bool keeps_history() const override { return rules_->repetition.has_value(); }
  Throws throws(const State& state) const override {
    return rules_->has_dice() ? referee_.throws(position(state)) : Throws{};
  }

 private:
  Referee referee_of(const State& state) const {
    return referee_.with_past([this, &state](const Position& position) {
      return std::ranges::count(state.history.keys(), referee_.repetition_key(position));
    });
  }

  void store(const Position& position, State& state) const {
    state.words.assign(2 + piece_words_ + variable_words * position.variables.size(), 0);
    state.words[0] = position.turn.packed();
    state.words[1] = keeps_history() ? state.history.add(referee_.repetition_key(position)) : 1;
    std::memcpy(&state.words[2], position.pieces.data(), piece_bytes_);
    std::uint64_t* word = state.words.data() + 2 + piece_words_;
    for (const auto& sides : position.variables) {
      std::memcpy(word, &sides, sizeof sides);
      word += variable_words;
    }
    state.words.resize(state.words.size() + rules_->most_dice, no_die);
    std::ranges::copy(position.dice, state.words.end() - rules_->most_dice);
  }

  std::shared_ptr<const Rules> rules_;
  Referee referee_;
  bool captures_are_final_;
  std::size_t piece_bytes_, piece_words_;
};

}  // namespace

std::unique_ptr<Engine> make_interpreter(std::shared_ptr<const Rules> rules) {
  return std::make_unique<Interpreter>(std::move(rules));
}

}  // namespace abax

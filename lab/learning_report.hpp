// Training with an account of it: how play improved, and where pieces came to be worth most.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "abax/lab/json.hpp"
#include "abax/lab/learn/weights_cache.hpp"

namespace abax::learn {

struct Account {
  // The weights of one moment against the final ones, both looking one ply ahead.
  struct Point {
    double part = 0;                              // of the work
    std::uint64_t training_games = 0, games = 0;  // so far, and in this test
    double score = 0;                             // a draw or an unfinished game counts half
  };
  // What its side's score loses without it, on average over self-play, where 1 is what a piece of
  // lead scored before training. The first player stands for nobody. A pile counts whole.
  struct Worth {
    Piece piece;
    std::vector<std::optional<double>> by_cell;  // none where it seldom stood
  };

  SharedLearnt learnt;
  std::vector<Point> curve;
  std::vector<Worth> worths;
};

struct WeightsOutput {
  std::filesystem::path file = {};  // none if it is empty
  bool force = false;               // replace even a file of another kind
};

// Always trains, and leaves the weights in the cache too. Throws `Interrupted` if told to stop.
Account learn_game(const Game& game, const Training& training, const WeightsOutput& output,
                   const Interruption& interruption = {});

// `name` is what the user called the game.
Json account_json(const std::string& name, const Rules& rules, const Account& account);

}  // namespace abax::learn

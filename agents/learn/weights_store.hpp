// Gets the weights that agents ask for: from a file, from a cache, or by training.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "abax/agents/learn/self_play.hpp"
#include "abax/grammar/rules/rules.hpp"
#include "abax/lab/learn/weights_cache.hpp"

namespace abax::learn {

// Any number of threads may share one. Training shows its progress on stderr. It heeds an
// interruption's flag, whereupon the result is null, but not its deadline.
class Tutor {
 public:
  // Without a `kernel`, training builds one.
  Tutor(std::shared_ptr<const Rules> rules, std::shared_ptr<const Engine> kernel)
      : rules_(std::move(rules)), kernel_(std::move(kernel)) {}

  std::shared_ptr<const Model> model(const Training& training, const Interruption& interruption);
  SharedLearnt weights(const Training& training, const Interruption& interruption);
  // What the weights are cached under.
  std::string key_for(const Training& training) const;

  // Trains anew, whatever is cached, and shows `watch` each checkpoint.
  SharedLearnt train(const Training& training, const Interruption& interruption,
                     const std::function<void(const Checkpoint&)>& watch = {}) const;

  // Answers that training with the weights in a file's text. Throws an `Error` that gives `name`,
  // if they are damaged or for other rules.
  void supply(const Training& training, const std::string& text, const std::string& name);

 private:
  struct Held {
    SharedLearnt learnt;
    std::shared_ptr<const Model> model;
    std::optional<std::string> stamp = {};  // of the file, if it was read from one
  };

  Held held(const Training& training, const Interruption& interruption);
  Held from_text(const std::string& text, const std::string& name) const;
  // Null unless the weights fit the rules' patterns.
  std::shared_ptr<const Model> model_of(const Learnt& learnt) const;

  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<const Engine> kernel_;
  std::mutex mutex_;
  std::map<Training, Held> held_;
};

// The reason that a training seeks, if it does. Throws an `Error` if the rules have none so named.
std::optional<std::uint8_t> sought_ending(const Rules& rules, const Training& training);

// Throws an `Error` that gives `name`, unless the weights were learnt for these rules.
void check_rules(const Learnt& learnt, const Rules& rules, const std::string& name);

}  // namespace abax::learn

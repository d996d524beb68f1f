// Answers go to stdout as they come, and notices and progress to stderr.
#pragma once

#include "abax/api/front.hpp"
#include "abax/base/stopwatch.hpp"

namespace abax::cli {

void print_notice(const std::string& notice);

// One changing line on a terminal's stderr.
class Progress {
 public:
  enum class InLogs : bool { silent, now_and_then };

  explicit Progress(std::string label, InLogs in_logs = InLogs::silent);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // `part` is the share of the work that is done.
  void show(std::uint64_t games, double part);

 private:
  std::string label_;
  InLogs in_logs_;
  bool on_terminal_;
  Stopwatch clock_;
  double shown_at_ = 0;
};

class Terminal final : public api::Front {
 public:
  Terminal();

  void print(const std::string& text) override;
  void diagnose(const std::string& text) override;
  void notice(const std::string& text) override { print_notice(text); }
  void progress(const std::string& label, std::uint64_t games, double part,
                const std::function<Json()>& so_far) override;
  std::shared_ptr<void> hold_signals() override;

 private:
  std::optional<Progress> progress_;
};

}  // namespace abax::cli
